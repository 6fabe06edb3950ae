{# The text has from `min` to `max` characters. #}
{% macro has_length(column=none, min=none, max=none) %}
    {% set options = vouch._rule_options('has_length', kwargs) %}
    {% do vouch._expect_text('has_length', 'column', column) %}
    {% set bounds = vouch._bounds('has_length', 'length(cast(' ~ vouch._column(column) ~ ' as string))', min, max, numeric=true) %}
    {% do return(vouch._rule('has_length', options, [column], bounds.sql, bounds.words ~ ' characters',
        remedy='Correct the value at the source. It may have been cut short or padded.')) %}
{% endmacro %}


{% test has_length(model, column_name=none, min=none, max=none) %}
    {{ vouch._row_test(model, vouch.has_length(column_name, min, max, **vouch._rule_arguments('has_length', kwargs)), kwargs.get('key')) }}
{% endtest %}
