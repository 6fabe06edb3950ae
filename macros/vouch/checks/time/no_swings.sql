{# Each finished period's `expression` differs from the previous calendar period's by at most the
   share `max_change`. A period counts as 0 when it has no rows, and is judged when the one before
   has at least `min_rows`: a collapse is caught, and a start-up is not. #}
{% test no_swings(model, column_name=none, expression='count(*)', period='month', max_change=none, min_rows=1, timezone=none, finished_by='clock') %}
    {% set options = vouch._options('no_swings', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect_text('no_swings', 'expression', expression) %}
    {% do vouch._expect_number('no_swings', 'min_rows', min_rows, least=0) %}
    {% set share = vouch._share('no_swings', 'max_change', max_change, below=none) %}
    {% set period = vouch._period('no_swings', column_name, period, timezone, finished_by) %}
    {% set before = vouch._over({}, ['vouch_group'], ['vouch_start']) %}
    {% set words = ('%.6f' | format(share * 100)).rstrip('0').rstrip('.') ~ '%' %}
    {% set judged %}
        select
            row_key,
            cast(vouch_value as string) as observed,
            'within {{ words }} of ' || {{ vouch._text(['vouch_previous']) }} as expected,
            vouch_value as measured,
            {{ vouch._comparison('no_swings', 'vouch_value', '=', 'vouch_previous', share) }} as passes
        from (
            select *, lag(vouch_value) {{ before }} as vouch_previous, lag(case when not vouch_is_partial then vouch_rows end) {{ before }} as vouch_previous_rows
            from ({{ vouch._series(model, period, '(' ~ expression ~ '\n)', options) }}) as vouch_series
        ) as vouch_pairs
        where vouch_is_finished and vouch_previous_rows >= {{ min_rows }}
        {{ vouch._and_undated_rows(model, period, options) }}
    {% endset %}
    {{ vouch._verdicts('no_swings', options, judged, {
        'basis': 'temporal',
        'description': expression ~ ' moves by at most ' ~ words ~ ' from one ' ~ period.name ~ ' to the next.',
        'remedy': 'Find out what happened in that period, and waive it if the figure is right.',
    }) }}
{% endtest %}
