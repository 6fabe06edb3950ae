{# The value is none of `values`. For several columns, each entry of `values` is a list. #}
{% macro not_in_set(columns=none, values=none) %}
    {% set options, types = vouch._rule_options('not_in_set', kwargs) %}
    {% set columns = vouch._names('not_in_set', 'columns', columns) %}
    {% set held = vouch._values(columns, types) %}
    {% set member = vouch._member('not_in_set', held, values, types) %}
    {% do return(vouch._rule(
        'not_in_set', options, types, columns, vouch._and(['not ' ~ member.sql, vouch._finite(held, types)]),
        expected='none of ' ~ member.words,
        remedy='Correct the value at the source.',
    )) %}
{% endmacro %}


{% test not_in_set(model, column_name=none, columns=none, values=none) %}
    {% set rule = vouch.not_in_set(columns or column_name, values, **vouch._rule_arguments('not_in_set', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
