{# Each period that had ended by the last run that passed still has the same `expression`. One that
   has lost its rows counts as 0. Periods after the last that was then in the data are new. #}
{% test closed_periods_unchanged(model, column_name=none, expression='count(*)', period='month', within=0, timezone=none, finished_by='clock') %}
    {% set options = vouch._options('closed_periods_unchanged', kwargs, ['tolerance']) %}
    {% do vouch._expect_text('closed_periods_unchanged', 'expression', expression) %}
    {% do vouch._expect_number('closed_periods_unchanged', 'within', within, least=0) %}
    {% set period = vouch._period('closed_periods_unchanged', column_name, period, timezone, finished_by) %}
    {% set judged %}
        with vouch_before as (
            select row_key, observed from ({{ vouch._earlier_measurements('closed_periods_unchanged') }}) as vouch_runs
            where vouch_age = 1
        ),

        vouch_now as (
            select row_key, vouch_value
            from ({{ vouch._series(model, period, '(' ~ expression ~ '\n)', {}) }}) as vouch_series
            where vouch_is_finished or row_key in (select row_key from vouch_before)
        ),

        vouch_pairs as (
            select
                row_key,
                coalesce(vouch_now.vouch_value, 0) as vouch_value,
                coalesce(vouch_before.observed, '0') as vouch_was,
                coalesce(vouch_now.vouch_value, 0) - try_cast(coalesce(vouch_before.observed, '0') as decimal(38, 6)) as vouch_change,
                (select max(row_key) from vouch_before) as vouch_last_closed
            from vouch_now
            full join vouch_before using (row_key)
        )

        select
            row_key,
            vouch_value as observed,
            vouch_was || ', a change of ' || {{ vouch._text(['cast(round(vouch_change, 6) as double)']) }} as expected,
            vouch_change as measured,
            row_key > vouch_last_closed or coalesce(abs(vouch_change) < {{ within }} + 0.000001, false) as passes,
            vouch_last_closed is not null as has_baseline
        from vouch_pairs
    {% endset %}
    {{ vouch._verdicts('closed_periods_unchanged', options, judged, {
        'basis': 'temporal', 'keeps_history': true,
        'description': expression ~ ' of each closed ' ~ period.name ~ ' is as it was last published.',
        'remedy': 'Check that the export is whole. If the period was really restated, waive the change.',
    }) }}
{% endtest %}
