{# The minutes from the column to `until`, or to the clock, lie between `min_minutes` and
   `max_minutes`: a lag, or a limit on retention. As a `deadline`, a row whose `until` is still
   NULL passes while there is time left. #}
{% macro elapsed(column=none, until=none, min_minutes=none, max_minutes=none, deadline=false, timezone=none) %}
    {% set options, types = vouch._rule_options('elapsed', kwargs) %}
    {% do vouch._expect_text('elapsed', 'column', column) %}
    {% do vouch._expect_flag('elapsed', 'deadline', deadline) %}
    {% do vouch._expect(min_minutes is not none or max_minutes is not none, 'elapsed', 'give `min_minutes`, `max_minutes` or both.') %}
    {% do vouch._expect(not deadline or until and max_minutes is not none, 'elapsed', 'a deadline needs `until` and `max_minutes`.') %}
    {% set zone = vouch._zone('elapsed', timezone) %}
    {% set start = vouch._utc(vouch._value(column, types), zone, types) %}
    {% set end = vouch._utc(vouch._value(until, types), zone, types) if until else vouch.now() %}
    {% set minutes = vouch._sql('minutes_between', start, end) %}
    {% set bounds = vouch._bounds('elapsed', minutes, {minutes: 'other'}, min_minutes, max_minutes, numeric=true) %}
    {% set passes %}
        {% if deadline %}
        coalesce(
            {{ bounds.sql }},
            {{ vouch._sql('minutes_between', start, vouch.now()) }} <= {{ max_minutes }}
        )
        {% else %}
        {{ bounds.sql }}
        {% endif %}
    {% endset %}
    {% do return(vouch._rule(
        'elapsed', options, types, [column, until] | select | list, passes,
        expected=bounds.words ~ ' minutes until ' ~ (until or 'the clock'),
        remedy='Find out what held the row up, or remove it if it is past its retention.',
        fault='untimely',
    )) %}
{% endmacro %}


{% test elapsed(model, column_name=none, until=none, min_minutes=none, max_minutes=none, deadline=false, timezone=none) %}
    {% set rule = vouch.elapsed(
        column_name, until, min_minutes, max_minutes, deadline, timezone, **vouch._rule_arguments('elapsed', model, kwargs)
    ) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
