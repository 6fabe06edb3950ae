{# The relation has the columns and types that it had in the last run that passed. #}
{% test schema_unchanged(model) %}
    {% set options = vouch._options('schema_unchanged', kwargs, ['tolerance']) %}
    {% set judged %}
        with vouch_before as (
            select row_key, observed from ({{ vouch._earlier_measurements('schema_unchanged') }}) as vouch_runs
            where vouch_age = 1 and observed <> 'no such column'
        )

        select
            coalesce(held.column_name, vouch_before.row_key) as row_key,
            coalesce(held.column_type, 'no such column') as observed,
            coalesce(vouch_before.observed, 'no such column') as expected,
            null as measured,
            coalesce(held.column_type = vouch_before.observed, false) as passes,
            exists (select 1 from vouch_before) as has_baseline
        from ({{ vouch._describe(model) }}) as held
        full join vouch_before on held.column_name = vouch_before.row_key
    {% endset %}
    {{ vouch._verdicts('schema_unchanged', options, judged, {
        'basis': 'temporal', 'keeps_history': true, 'is_structural': true,
        'description': 'The columns and their types are as they were in the last run that passed.',
        'remedy': "Tell the relation's readers, and waive the change.",
    }) }}
{% endtest %}
