{# The text reads exactly as `type`: json, or one of the types of vouch.parse. #}
{% macro parses_as(column=none, type=none) %}
    {% set options, types = vouch._rule_options('parses_as', kwargs) %}
    {% do vouch._expect_text('parses_as', 'column', column) %}
    {% do vouch._expect_text('parses_as', 'type', type) %}
    {% set value = vouch._value(column, types) %}
    {% set text = vouch._as_text(value, types) %}
    {% set reads = vouch._sql('is_json', text) if type == 'json' else vouch._parsed(text, type) ~ ' is not null' %}
    {% do return(vouch._rule(
        'parses_as', options, types, [column], vouch._unless_null([value], reads),
        expected='readable as ' ~ type,
        remedy='Correct the value at the source.',
        fault='unreadable',
    )) %}
{% endmacro %}


{% test parses_as(model, column_name=none, type=none) %}
    {% set rule = vouch.parses_as(column_name, type, **vouch._rule_arguments('parses_as', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
