{# The relation has the columns and types that it had in the last run that passed. #}
{% test schema_unchanged(model) %}
    {% set options = vouch._options('schema_unchanged', kwargs, ['tolerance']) %}
    {% set judged %}
        with held as (
            {{ vouch._describe(model) }}
        ),

        earlier_runs as (
            {{ vouch._earlier_measurements('schema_unchanged') }}
        ),

        last_passed as (
            select row_key as column_name, observed as column_type
            from earlier_runs
            where runs_ago = 1 and observed <> 'no such column'
        ),

        judged as (
            select
                column_name as row_key,
                coalesce(held.column_type, 'no such column') as observed,
                coalesce(last_passed.column_type, 'no such column') as expected,
                null as measured,
                held.column_type = last_passed.column_type as passes,
                exists (select 1 from last_passed) as has_baseline
            from held
            full join last_passed using (column_name)
        )
    {% endset %}
    {% do return(vouch._verdicts('schema_unchanged', options, judged, {
        'basis': 'temporal', 'keeps_history': true, 'is_structural': true,
        'description': 'The columns and their types are as they were in the last run that passed.',
        'remedy': "Tell the relation's readers, and waive the change.",
    })) %}
{% endtest %}
