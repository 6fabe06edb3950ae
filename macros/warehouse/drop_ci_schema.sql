{# Drops one pull request's schemas: CI_PR_<n>, and CI_PR_<n>_<layer> for each layer. #}
{% macro drop_ci_schema(schema=target.schema) %}
    {% if not modules.re.fullmatch('CI_PR_[0-9]+', schema | string) %}
        {% do exceptions.raise_compiler_error(
            'drop_ci_schema drops only CI_PR_<number>, and refuses ' ~ schema | string | tojson ~ '.'
        ) %}
    {% endif %}
    {% for name in list_schemas(target.database).columns[0] if (name | upper ~ '_').startswith(schema ~ '_') %}
        {% do adapter.drop_schema(api.Relation.create(target.database, name)) %}
        {% do log('Dropped ' ~ name, info=true) %}
    {% endfor %}
{% endmacro %}
