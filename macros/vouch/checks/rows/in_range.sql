{# The value lies between `min` and `max`, both included unless `exclusive`. NaN and infinity never do. #}
{% macro in_range(column=none, min=none, max=none, exclusive=false) %}
    {% set options, types = vouch._rule_options('in_range', kwargs) %}
    {% do vouch._expect_text('in_range', 'column', column) %}
    {% do vouch._expect_flag('in_range', 'exclusive', exclusive) %}
    {% set bounds = vouch._bounds('in_range', vouch._value(column, types), types, min, max, exclusive=exclusive) %}
    {% do return(vouch._rule(
        'in_range', options, types, [column], bounds.sql,
        expected=bounds.words,
        remedy='Correct the value at the source, or widen the range if it is right.',
    )) %}
{% endmacro %}


{% test in_range(model, column_name=none, min=none, max=none, exclusive=false) %}
    {% set rule = vouch.in_range(column_name, min, max, exclusive, **vouch._rule_arguments('in_range', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
