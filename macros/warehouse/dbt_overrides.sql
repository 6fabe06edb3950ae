{# Where this project changes dbt's own behaviour. None of it is part of the package. #}

{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ vouch.schema_name(custom_schema_name) if custom_schema_name else target.schema }}
{%- endmacro %}


{# In the demo each source table is a seed, and source() alone would not wait for it. #}
{% macro source(source_name, table_name) %}
    {% do refuse_to_be_a_package() %}
    {% do wait_for_seed(table_name) %}
    {% do return(builtins.source(source_name, table_name)) %}
{% endmacro %}


{# dbt parses a generic test with its own source(), but it does call this macro. #}
{% macro duckdb__get_where_subquery(relation) %}
    {% set tested = modules.re.findall("source[(]'[^']+', '([^']+)'[)]", model.test_metadata.kwargs.model) %}
    {% if tested %}
        {% do wait_for_seed(tested[0]) %}
    {% endif %}
    {% do return(default__get_where_subquery(relation)) %}
{% endmacro %}


{% macro wait_for_seed(table_name) %}
    {% if not execute and not env_var('VOUCH_DATABASE', '') %}
        {% do ref(table_name) %}
    {% endif %}
{% endmacro %}


{# Installed without `subdirectory`, this whole project would build inside someone else's. #}
{% macro refuse_to_be_a_package() %}
    {% if project_name != 'vouch' %}
        {% do exceptions.raise_compiler_error(
            'The whole vouch warehouse was installed as a package. To get its macros alone, add '
            ~ '`subdirectory: macros/vouch` to its entry in packages.yml, and run `dbt deps` again.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) %}
    {{ vouch.gated_test_sql(main_sql, fail_calc, warn_if, error_if) }}
{% endmacro %}


{# `dbt source freshness` and snapshots read the injectable clock too. #}
{% macro duckdb__current_timestamp() -%}
    {{ vouch.now() }}
{%- endmacro %}


{# Seeds stay text: inferred types would drop a zip's zeros and turn money into floats. #}
{% macro duckdb__create_csv_table(model, agate_table) %}
    {% set sql %}
        create table {{ this }} ({{ vouch._columns(agate_table.column_names) | join(' string, ') }} string)
    {% endset %}
    {% call statement('_') %}{{ sql }}{% endcall %}
    {% do return(sql) %}
{% endmacro %}
