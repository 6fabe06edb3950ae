{# The time is not after the clock, or after the column `as_of`, by more than `grace_minutes`. #}
{% macro not_future(column=none, timezone=none, grace_minutes=0, as_of=none) %}
    {% set options = vouch._rule_options('not_future', kwargs) %}
    {% do vouch._expect_text('not_future', 'column', column) %}
    {% do vouch._expect_number('not_future', 'grace_minutes', grace_minutes, least=0) %}
    {% set time = vouch._utc(vouch._column(column), vouch._zone('not_future', timezone)) %}
    {% set limit = vouch._utc(vouch._column(as_of)) if as_of else vouch.now() %}
    {% do return(vouch._rule('not_future', options, [column],
        time ~ ' <= ' ~ limit ~ " + interval '" ~ (grace_minutes * 60) | int ~ " seconds'", 'not after ' ~ (as_of or 'the clock'),
        remedy="Correct the time at the source, or check the export's time zone.", fault='future')) %}
{% endmacro %}


{% test not_future(model, column_name=none, timezone=none, grace_minutes=0, as_of=none) %}
    {{ vouch._row_test(model, vouch.not_future(column_name, timezone, grace_minutes, as_of, **vouch._rule_arguments('not_future', kwargs)), kwargs.get('key')) }}
{% endtest %}
