{# The time is not after the clock, or after the column `as_of`, by more than `grace_minutes`. #}
{% macro not_future(column=none, timezone=none, grace_minutes=0, as_of=none) %}
    {% set options, types = vouch._rule_options('not_future', kwargs) %}
    {% do vouch._expect_text('not_future', 'column', column) %}
    {% do vouch._expect_number('not_future', 'grace_minutes', grace_minutes, least=0) %}
    {% set limit = vouch._utc(vouch._value(as_of, types), none, types) if as_of else vouch.now() %}
    {% set with_grace %}({{ limit }} + interval '{{ (grace_minutes * 60) | int }} seconds'){% endset %}
    {% do return(vouch._rule(
        'not_future', options, types, [column],
        vouch._compares_in_time(vouch._value(column, types), '<=', with_grace if grace_minutes else limit, vouch._zone('not_future', timezone), types),
        expected='not after ' ~ (as_of or 'the clock'),
        remedy="Correct the time at the source, or check the export's time zone.",
        fault='future',
    )) %}
{% endmacro %}


{% test not_future(model, column_name=none, timezone=none, grace_minutes=0, as_of=none) %}
    {% set rule = vouch.not_future(
        column_name, timezone, grace_minutes, as_of, **vouch._rule_arguments('not_future', model, kwargs)
    ) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
