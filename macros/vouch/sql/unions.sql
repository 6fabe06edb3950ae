{# The union of a query for each item. #}
{% macro _for_each(models, query_of) %}
    {% set queries = [] %}
    {% for model in models %}{% do queries.append(query_of(model)) %}{% endfor %}
    {% do return(vouch._all_of(queries)) %}
{% endmacro %}


{% macro _all_of(queries) %}
    {% for query in queries %}
    {{ 'union all' if not loop.first }}
    ({{ query }})
    {% endfor %}
{% endmacro %}
