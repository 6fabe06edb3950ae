{# Each finished period's `expression` is within `deviations` standard deviations, or `within` an
   amount, of the mean of the `window` periods before it. A period is no part of its own baseline,
   is judged once it has `min_history` before it, and counts as 0 when it has no rows.

   With two weeks of days or hours in the data and in the window, the mean is that of the same weekday
   and hour, and the deviation is how far the periods before were from their own means. #}
{% test no_anomalies(
    model, column_name=none, expression='count(*)', period='day', deviations=3, within=0, window=28, min_history=5, timezone=none,
    by_weekday=true, working_days=none, holidays=none, holiday_column=none
) %}
    {% set options = vouch._options('no_anomalies', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect_text('no_anomalies', 'expression', expression) %}
    {% for argument, value, least in [
        ('deviations', deviations, 0), ('within', within, 0), ('min_history', min_history, 2), ('window', window, min_history),
    ] %}
        {% do vouch._expect_number('no_anomalies', argument, value, least) %}
    {% endfor %}
    {% do vouch._expect_flag('no_anomalies', 'by_weekday', by_weekday) %}
    {% set types = vouch._types_of(model) %}
    {% set calendar = vouch._calendar('no_anomalies', working_days, holidays, holiday_column) %}
    {% set period = vouch._period('no_anomalies', column_name, types, period, timezone, calendar=calendar) %}
    {% set groups, family = vouch._groups(options, types), vouch._family_of_aggregate(expression, types) %}
    {% set finite = vouch._finite(['period_value'], {'period_value': family} if family else {}) %}
    {% set figure = vouch._as_double('period_value') %}
    {% set weeks = window | int // {'day': 7, 'hour': 168}[period.name] if by_weekday and period.name in ['day', 'hour'] else 0 %}
    {% set earlier = vouch._over(groups.names, ['period_start'], 'rows between ' ~ window | int ~ ' preceding and 1 preceding') %}
    {% set same_weekday = vouch._over(
        groups.names + [vouch._sql('weekday', 'wall_start')] + (['extract(hour from wall_start)'] if period.name == 'hour' else []),
        ['period_start'],
        'rows between ' ~ weeks ~ ' preceding and 1 preceding',
    ) %}
    {% set judged %}
        with {{ vouch._series(model, period, expression, groups, options.get('allow_null')) }},

        figures as (
            select
                *,
                {% if finite == 'true' %}{{ figure }}{% else %}case when {{ finite }} then {{ figure }} end{% endif %} as figure
            from series
            where is_finished{{ ' and not is_blurred' if period.is_in_utc }}
        ),

        plain_baselines as (
            select
                *,
                {% if weeks >= 2 %}
                avg(figure) {{ same_weekday }} as weekday_mean,
                (select last_start >= first_start + interval '14 days' from span) as has_two_weeks,
                {% endif %}
                count(figure) {{ earlier }} as history,
                avg(figure) {{ earlier }} as mean,
                stddev_samp(figure) {{ earlier }} as deviation
            from figures
        ),

        baselines as (
            select row_key, period_value, history, mean, deviation
            from plain_baselines
            {% if weeks >= 2 %}
            where not has_two_weeks
            union all
            select
                row_key,
                period_value,
                count(figure - weekday_mean) {{ earlier }},
                weekday_mean,
                sqrt(avg(power(figure - weekday_mean, 2)) {{ earlier }})
            from plain_baselines
            where has_two_weeks and weekday_mean is not null
            {% endif %}
        ),

        ranges as (
            select *, greatest({{ deviations }} * deviation, {{ within }}) as reach
            from baselines
            where history >= {{ min_history }}
        ),

        judged as (
            select
                row_key,
                {{ vouch._as_text('period_value') }} as observed,
                {{ vouch._sql('round', 'mean - reach', 4) }} || ' to ' || {{ vouch._sql('round', 'mean + reach', 4) }} as expected,
                period_value as measured,
                abs(period_value - mean) <= reach + 1e-9 * abs(mean) as passes
            from ranges
            {{ vouch._and_undated_rows() }}
        )
    {% endset %}
    {% do return(vouch._verdicts('no_anomalies', options, judged, {
        'basis': 'temporal',
        'description': expression ~ ' for each ' ~ period.name ~ ' stays close to the ones before.',
        'remedy': 'Find out what happened in that period, and waive it if the figure is right.',
    })) %}
{% endtest %}
