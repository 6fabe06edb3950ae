{# Each period that had ended by the last run that passed still has the same `expression`. One that
   has lost its rows counts as 0. Periods after the last that was then in the data are new. #}
{% test closed_periods_unchanged(model, column_name=none, expression='count(*)', period='month', within=0, timezone=none, finished_by='clock') %}
    {% set options = vouch._options('closed_periods_unchanged', kwargs, ['tolerance']) %}
    {% do vouch._expect_text('closed_periods_unchanged', 'expression', expression) %}
    {% do vouch._expect_number('closed_periods_unchanged', 'within', within, least=0) %}
    {% set types = vouch._types_of(model) %}
    {% set period = vouch._period('closed_periods_unchanged', column_name, types, period, timezone, finished_by) %}
    {% set judged %}
        with {{ vouch._series(model, period, expression, vouch._groups({}, types)) }},

        earlier_runs as (
            {{ vouch._earlier_measurements('closed_periods_unchanged') }}
        ),

        closed as (
            select row_key, observed as was
            from earlier_runs
            where runs_ago = 1
        ),

        finished as (
            select row_key, period_value
            from series
            where is_finished or row_key in (select row_key from closed)
        ),

        changes as (
            select
                row_key,
                coalesce(period_value, 0) as period_value,
                coalesce(was, '0') as was,
                coalesce(period_value, 0) - {{ vouch._sql('try_number', "coalesce(was, '0')", 'decimal(38, 6)') }} as difference,
                (select max(row_key) from closed) as last_closed
            from finished
            full join closed using (row_key)
        ),

        judged as (
            select
                row_key,
                period_value as observed,
                was || ', a change of ' || {{ vouch._text([vouch._as_double(vouch._sql('round', 'difference', 6))]) }} as expected,
                difference as measured,
                row_key > last_closed or coalesce(abs(difference) < {{ within }} + 0.000001, false) as passes,
                last_closed is not null as has_baseline
            from changes
        )
    {% endset %}
    {% do return(vouch._verdicts('closed_periods_unchanged', options, judged, {
        'basis': 'temporal', 'keeps_history': true,
        'description': expression ~ ' of each closed ' ~ period.name ~ ' is as it was last published.',
        'remedy': 'Check that the export is whole. If the period was really restated, waive the change.',
    })) %}
{% endtest %}
