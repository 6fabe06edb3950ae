{# The text reads exactly as `type`: json, or one of the types of vouch.parse. #}
{% macro parses_as(column=none, type=none) %}
    {% set options = vouch._rule_options('parses_as', kwargs) %}
    {% do vouch._expect_text('parses_as', 'column', column) %}
    {% do vouch._expect_text('parses_as', 'type', type) %}
    {% set value = vouch._column(column) %}
    {% set reads = vouch._sql('is_json', 'cast(' ~ value ~ ' as string)') if type == 'json' else vouch.parse(column, type) ~ ' is not null' %}
    {% do return(vouch._rule('parses_as', options, [column], vouch._unless_null([value], reads), 'readable as ' ~ type,
        remedy='Correct the value at the source.', fault='unreadable')) %}
{% endmacro %}


{% test parses_as(model, column_name=none, type=none) %}
    {{ vouch._row_test(model, vouch.parses_as(column_name, type, **vouch._rule_arguments('parses_as', kwargs)), kwargs.get('key')) }}
{% endtest %}
