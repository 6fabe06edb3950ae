{# Each finished period's `expression` is within `deviations` standard deviations, or `within` an
   amount, of the mean of the `window` periods before it. A period is no part of its own baseline,
   is judged once it has `min_history` before it, and counts as 0 when it has no rows. #}
{% test no_anomalies(
    model, column_name=none, expression='count(*)', period='day', deviations=3, within=0, window=28, min_history=5, timezone=none
) %}
    {% set options = vouch._options('no_anomalies', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect_text('no_anomalies', 'expression', expression) %}
    {% for argument, value, least in [
        ('deviations', deviations, 0), ('within', within, 0), ('min_history', min_history, 2), ('window', window, min_history),
    ] %}
        {% do vouch._expect_number('no_anomalies', argument, value, least) %}
    {% endfor %}
    {% set period = vouch._period('no_anomalies', column_name, period, timezone) %}
    {% set usable = 'case when ' ~ vouch._finite(['vouch_value']) ~ ' then cast(vouch_value as double) end' %}
    {% set before = vouch._over({}, ['vouch_group'], ['vouch_start'], 'rows between ' ~ window | int ~ ' preceding and 1 preceding') %}
    {% set judged %}
        select
            row_key,
            cast(vouch_value as string) as observed,
            round(vouch_mean - vouch_reach, 4) || ' to ' || round(vouch_mean + vouch_reach, 4) as expected,
            vouch_value as measured,
            abs(vouch_value - vouch_mean) <= vouch_reach + 1e-9 * abs(vouch_mean) as passes
        from (
            select
                *,
                count({{ usable }}) {{ before }} as vouch_history,
                avg({{ usable }}) {{ before }} as vouch_mean,
                greatest({{ deviations }} * stddev_samp({{ usable }}) {{ before }}, {{ within }}) as vouch_reach
            from ({{ vouch._series(model, period, '(' ~ expression ~ '\n)', options) }}) as vouch_series
        ) as vouch_baselines
        where vouch_is_finished and vouch_history >= {{ min_history }}
        {{ vouch._and_undated_rows(model, period, options) }}
    {% endset %}
    {{ vouch._verdicts('no_anomalies', options, judged, {
        'basis': 'temporal',
        'description': expression ~ ' for each ' ~ period.name ~ ' stays close to the ones before.',
        'remedy': 'Find out what happened in that period, and waive it if the figure is right.',
    }) }}
{% endtest %}
