{# The value lies between `min` and `max`, both included. NaN and infinity never do. #}
{% macro in_range(column=none, min=none, max=none) %}
    {% set options = vouch._rule_options('in_range', kwargs) %}
    {% do vouch._expect_text('in_range', 'column', column) %}
    {% set value = vouch._column(column) %}
    {% set bounds = vouch._bounds('in_range', value, min, max) %}
    {% do return(vouch._rule('in_range', options, [column], bounds.sql ~ ' and not ' ~ vouch._not_finite(value), bounds.words,
        remedy='Correct the value at the source, or widen the range if it is right.')) %}
{% endmacro %}


{% test in_range(model, column_name=none, min=none, max=none) %}
    {{ vouch._row_test(model, vouch.in_range(column_name, min, max, **vouch._rule_arguments('in_range', kwargs)), kwargs.get('key')) }}
{% endtest %}
