{# Every period has a row, in the table or in each group: from `start`, or the first in the data, to
   the last in the data, or with `through_clock` to the last that has finished. With a calendar, only
   working days need one. #}
{% test no_missing_periods(
    model, column_name=none, period='day', start=none, through_clock=false, timezone=none,
    working_days=none, holidays=none, holiday_column=none
) %}
    {% set options = vouch._options('no_missing_periods', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect_flag('no_missing_periods', 'through_clock', through_clock) %}
    {% set types = vouch._types_of(model) %}
    {% set calendar = vouch._calendar('no_missing_periods', working_days, holidays, holiday_column) %}
    {% set period = vouch._period('no_missing_periods', column_name, types, period, timezone, calendar=calendar) %}
    {% set moment = vouch._moment(start) %}
    {% do vouch._expect(moment or not start, 'no_missing_periods', '`start` must be a date or a time, such as 2026-01-31.') %}
    {% set first = vouch._start_of(vouch._utc(moment, period.zone, {moment: 'timestamp'}) if period.is_in_utc else moment, period) if start %}
    {% set last = vouch._start_of(period.now, period) ~ ' - ' ~ period.length if through_clock %}
    {% set judged %}
        with {{ vouch._series(model, period, none, vouch._groups(options, types), options.get('allow_null'), first, last) }},

        judged as (
            select
                row_key,
                period_rows || ' rows' as observed,
                'at least one row' as expected,
                period_rows as measured,
                period_rows > 0 as passes
            from series
            {{ vouch._and_undated_rows() }}
        )
    {% endset %}
    {% do return(vouch._verdicts('no_missing_periods', options, judged, {
        'columns': [column_name],
        'description': 'Every ' ~ period.name ~ ' has rows' ~ (', on working days.' if calendar else '.'),
        'remedy': 'Load the missing period.',
    })) %}
{% endtest %}
