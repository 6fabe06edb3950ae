{# The latest time in the column, or in each group, is at most `within_minutes` before the clock.
   A future time does not count, and no rows is a failure. #}
{% test fresh(model, column_name=none, within_minutes=none, timezone=none) %}
    {% set options = vouch._options('fresh', kwargs, ['group_by', 'tolerance']) %}
    {% do vouch._expect_text('fresh', 'column_name', column_name) %}
    {% do vouch._expect_number('fresh', 'within_minutes', within_minutes, least=0) %}
    {{ vouch._verdicts('fresh', options, vouch._lags(model, vouch._column(column_name), within_minutes, timezone, options), {
        'is_measured': true,
        'limit_minutes': within_minutes,
        'columns': [column_name],
        'description': 'The latest ' ~ column_name ~ ' is at most ' ~ within_minutes ~ ' minutes old.',
        'remedy': 'Find out why the feed has stopped, and load a new delivery.',
    }) }}
{% endtest %}


{% macro _lags(relation, column, limit, timezone, options) %}
    {% set groups = vouch._groups(options) %}
    {% set time = vouch._utc(column, vouch._zone('fresh', timezone)) %}
    {% set lag = vouch._sql('minutes_between', 'vouch_latest', vouch.now()) %}
    select
        row_key,
        coalesce(cast(vouch_latest as string), 'no time up to the clock') as observed,
        'at most {{ limit }} minutes old' as expected,
        {{ lag }} as measured,
        coalesce({{ lag }} <= {{ limit }}, false) as passes
    from (
        select {{ groups.key }} as row_key, max(case when {{ time }} <= {{ vouch.now() }} then {{ time }} end) as vouch_latest
        from {{ vouch._table(relation, 'vouch_input') }}
        {{ groups.group_by }}
        {% if groups.columns %}
        union all
        select 'all rows', null where not exists (select 1 from {{ relation }})
        {% endif %}
    ) as vouch_latest_times
{% endmacro %}


{% macro _zone(kind, timezone) %}
    {% do vouch._expect(timezone is none or timezone in modules.pytz.all_timezones_set, kind,
        '`timezone` must be a name such as Asia/Tokyo.') %}
    {% do return(timezone) %}
{% endmacro %}
