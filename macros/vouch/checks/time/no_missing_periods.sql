{# Every period has a row, in the table or in each group: from `start`, or the first in the data, to
   the last in the data, or with `through_clock` to the last that has finished. #}
{% test no_missing_periods(model, column_name=none, period='day', start=none, through_clock=false, timezone=none) %}
    {% set options = vouch._options('no_missing_periods', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect_flag('no_missing_periods', 'through_clock', through_clock) %}
    {% set period = vouch._period('no_missing_periods', column_name, period, timezone) %}
    {% set first = vouch._sql('truncate', vouch._utc(vouch.literal(start)), period.name) if start %}
    {% set last = vouch._sql('truncate', period.now, period.name) ~ ' - ' ~ period.length if through_clock %}
    {% set judged %}
        select
            row_key,
            vouch_rows || ' rows' as observed,
            'at least one row' as expected,
            vouch_rows as measured,
            vouch_rows > 0 as passes
        from ({{ vouch._series(model, period, '0', options, first, last) }}) as vouch_series
        {{ vouch._and_undated_rows(model, period, options) }}
    {% endset %}
    {{ vouch._verdicts('no_missing_periods', options, judged, {
        'columns': [column_name],
        'description': 'Every ' ~ period.name ~ ' has rows.',
        'remedy': 'Load the missing period.',
    }) }}
{% endtest %}
