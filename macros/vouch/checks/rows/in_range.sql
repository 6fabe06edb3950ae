{# The value lies between `min` and `max`, both included unless `exclusive`. NaN and infinity never do. #}
{% macro in_range(column=none, min=none, max=none, exclusive=false) %}
    {% set options = vouch._rule_options('in_range', kwargs) %}
    {% do vouch._expect_text('in_range', 'column', column) %}
    {% do vouch._expect_flag('in_range', 'exclusive', exclusive) %}
    {% set value = vouch._column(column) %}
    {% set bounds = vouch._bounds('in_range', value, min, max, exclusive=exclusive) %}
    {% do return(vouch._rule('in_range', options, [column], bounds.sql ~ ' and ' ~ vouch._finite([value]), bounds.words,
        remedy='Correct the value at the source, or widen the range if it is right.')) %}
{% endmacro %}


{% test in_range(model, column_name=none, min=none, max=none, exclusive=false) %}
    {{ vouch._row_test(model, vouch.in_range(column_name, min, max, exclusive, **vouch._rule_arguments('in_range', kwargs)), kwargs.get('key')) }}
{% endtest %}
