{# This run's results, what it measured, and the state in which it leaves the project. #}

{% macro _record_results(reached) %}
    {% set query %}
        with vouch_reached as (
            {{ vouch._rows(reached, {
                'check_name': 'string', 'relation': 'string', 'tier': 'string', 'owner': 'string', 'reason': 'string',
                'action': 'string', 'dbt_status': 'string', 'failures': 'double', 'error_if': 'string',
                'is_measured': 'boolean', 'is_on_probation': 'boolean',
            }) }}
        ),

        vouch_tally as ({{ vouch._tally('select * from ' ~ vouch._store('quarantine', 'findings')) }}),

        vouch_judged_before as ({{ vouch._judged_before() }})

        select {{ vouch.literal(invocation_id) }} as run_id, {{ vouch.now() }} as run_at, results.*, owner, reason, action
        from ({{ vouch._results('vouch_reached', 'vouch_tally', 'vouch_judged_before', reached | map(attribute='error_if')) }}) as results
        inner join vouch_reached on results.check_name = vouch_reached.check_name and results.relation = vouch_reached.relation
    {% endset %}
    {% do vouch._append('quality', 'results', [
        'run_id', 'run_at', 'check_name', 'relation', 'tier', 'status', 'observed', 'waived_findings', 'owner', 'reason', 'action',
    ], query) %}
{% endmacro %}


{% macro _record_measurements(reached) %}
    {% set query %}
        select {{ vouch.literal(invocation_id) }} as run_id, found.check_name, found.relation, found.finding_key as row_key, found.observed
        from {{ vouch._store('quarantine', 'findings') }} as found
        inner join ({{ vouch._check_names(reached | selectattr('keeps_history') | list) }}) as kept
            on found.check_name = kept.check_name and found.relation = kept.relation
        where found.observed is not null
    {% endset %}
    {% do vouch._append('quality', 'measurements', ['run_id', 'check_name', 'relation', 'row_key', 'observed'], query) %}
{% endmacro %}


{# A check that did not run now keeps its result, which is outdated once its model is built again.
   One that has never run counts as skipped. #}
{% macro _record_latest_results(checks) %}
    {% set columns = 'check_name, relation, run_id, run_at, status, tier, observed, waived_findings' %}
    {% set query %}
        with vouch_known as (
            select {{ columns }}, false as is_outdated, true as is_new
            from {{ vouch._store('quality', 'results') }}
            where run_id = {{ vouch.literal(invocation_id) }}
            union all
            select {{ columns }}, is_outdated, false as is_new
            from {{ vouch._store('quality', 'latest_results') }}
        ),

        vouch_latest as (
            select
                checks.check_name,
                checks.relation,
                checks.unique_id,
                known.run_id,
                known.run_at,
                coalesce(known.status, 'skipped') as status,
                coalesce(known.tier, checks.tier) as tier,
                known.observed,
                coalesce(known.waived_findings, 0) as waived_findings,
                not checks.is_reached and coalesce(known.is_outdated or checks.is_input_rebuilt, true) as is_outdated
            from ({{ vouch._rows(checks, {
                'check_name': 'string', 'relation': 'string', 'unique_id': 'string', 'tier': 'string',
                'is_reached': 'boolean', 'is_input_rebuilt': 'boolean',
            }) }}) as checks
            left join vouch_known as known
                on checks.check_name = known.check_name and checks.relation = known.relation and checks.is_reached = known.is_new
        )

        select *, {{ vouch._verdict_of_result('is_outdated') }} as verdict from vouch_latest
    {% endset %}
    {% do vouch._rewrite('quality', 'latest_results', query) %}
{% endmacro %}


{% macro _record_run() %}
    {% set query %}
        select
            {{ vouch.literal(invocation_id) }} as run_id,
            (select coalesce(max(run_number), 0) + 1 from {{ vouch._store('quality', 'runs') }}) as run_number,
            {{ vouch.now() }} as run_at,
            verdict
        from ({{ vouch._verdict(vouch._store('quality', 'latest_results')) }}) as vouch_verdict
    {% endset %}
    {% do vouch._append('quality', 'runs', ['run_id', 'run_number', 'run_at', 'verdict'], query) %}
{% endmacro %}


{% macro _check_names(checks) %}
    {{ vouch._rows(checks, {'check_name': 'string', 'relation': 'string'}) }}
{% endmacro %}
