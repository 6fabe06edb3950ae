{# Each finished period's `expression` differs from the previous calendar period's by at most the
   share `max_change`. A period counts as 0 when it has no rows, and is judged when the one before
   has at least `min_rows`: a collapse is caught, and a start-up is not. #}
{% test no_swings(
    model, column_name=none, expression='count(*)', period='month', max_change=none, min_rows=1, timezone=none, finished_by='clock',
    working_days=none, holidays=none, holiday_column=none
) %}
    {% set options = vouch._options('no_swings', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect_text('no_swings', 'expression', expression) %}
    {% do vouch._expect_number('no_swings', 'min_rows', min_rows, least=0) %}
    {% set share = vouch._share('no_swings', 'max_change', max_change, below=none) %}
    {% set types = vouch._types_of(model) %}
    {% set calendar = vouch._calendar('no_swings', working_days, holidays, holiday_column) %}
    {% set period = vouch._period('no_swings', column_name, types, period, timezone, finished_by, calendar) %}
    {% set groups, family = vouch._groups(options, types), vouch._family_of_aggregate(expression, types) %}
    {% set in_order = vouch._over(groups.names, ['period_start']) %}
    {% set words = ('%.6f' | format(share * 100)).rstrip('0').rstrip('.') ~ '%' %}
    {% set judged %}
        with {{ vouch._series(model, period, expression, groups, options.get('allow_null')) }},

        pairs as (
            select
                *,
                lag(period_value) {{ in_order }} as previous_value,
                lag(period_start) {{ in_order }} as previous_start,
                lag(period_rows) {{ in_order }} as previous_rows
            from series
            {{ 'where not is_blurred' if period.is_in_utc }}
        ),

        judged as (
            select
                row_key,
                {{ vouch._as_text('period_value') }} as observed,
                'within {{ words }} of ' || {{ vouch._text(['previous_value']) }} as expected,
                period_value as measured,
                {{ vouch._comparison(
                    'no_swings', 'period_value', '=', 'previous_value',
                    {'period_value': family, 'previous_value': family} if family else {}, share,
                ) }} as passes
            from pairs
            where is_finished and previous_rows >= {{ min_rows }}
                {% if finished_by == 'data' %}
                -- An export that starts past the first tenth of a period has only a part of it.
                and 10 * {{ vouch._sql('minutes_between', 'previous_start', '(select first_time from span)') }}
                <= {{ vouch._sql('minutes_between', 'previous_start', '(previous_start + ' ~ period.length ~ ')') }}
                {% endif %}
            {{ vouch._and_undated_rows() }}
        )
    {% endset %}
    {% do return(vouch._verdicts('no_swings', options, judged, {
        'basis': 'temporal',
        'description': expression ~ ' moves by at most ' ~ words ~ ' from one ' ~ period.name ~ ' to the next.',
        'remedy': 'Find out what happened in that period, and waive it if the figure is right.',
    })) %}
{% endtest %}
