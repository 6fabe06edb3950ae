{# The union of a query for each item. #}
{% macro _for_each(models, query_of) %}
    {% set queries = [] %}
    {% for model in models %}{% do queries.append(query_of(model)) %}{% endfor %}
    {% do return(vouch._all_of(queries)) %}
{% endmacro %}


{% macro _all_of(queries) %}
    {% do return('select * from (' ~ queries | join(') as vouch_part\nunion all\nselect * from (') ~ ') as vouch_part') %}
{% endmacro %}
