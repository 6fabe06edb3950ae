{# The text has from `min` to `max` characters, or the list that many elements. #}
{% macro has_length(column=none, min=none, max=none) %}
    {% set options, types = vouch._rule_options('has_length', kwargs) %}
    {% do vouch._expect_text('has_length', 'column', column) %}
    {% set value = vouch._value(column, types) %}
    {% set length = vouch._sql('length', value) if value not in types
        else vouch._sql('list_length', value) if types[value] == 'list'
        else 'length(' ~ vouch._as_text(value, types) ~ ')' %}
    {% set bounds = vouch._bounds('has_length', length, {length: 'integer'}, min, max, numeric=true) %}
    {% do return(vouch._rule(
        'has_length', options, types, [column], bounds.sql,
        expected=bounds.words ~ (' elements' if types.get(value) == 'list' else ' characters'),
        remedy='Correct the value at the source. It may have been cut short or padded.',
    )) %}
{% endmacro %}


{% test has_length(model, column_name=none, min=none, max=none) %}
    {% set rule = vouch.has_length(column_name, min, max, **vouch._rule_arguments('has_length', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
