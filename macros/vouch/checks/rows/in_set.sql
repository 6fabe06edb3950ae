{# The value is one of `values`. For several columns, each entry of `values` is a list. #}
{% macro in_set(columns=none, values=none) %}
    {% set options, types = vouch._rule_options('in_set', kwargs) %}
    {% set columns = vouch._names('in_set', 'columns', columns) %}
    {% set member = vouch._member('in_set', vouch._values(columns, types), values, types) %}
    {% do return(vouch._rule(
        'in_set', options, types, columns, member.sql,
        expected='one of ' ~ member.words,
        remedy='Correct the value at the source, or add it to the accepted values.',
    )) %}
{% endmacro %}


{% test in_set(model, column_name=none, columns=none, values=none) %}
    {% set rule = vouch.in_set(columns or column_name, values, **vouch._rule_arguments('in_set', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
