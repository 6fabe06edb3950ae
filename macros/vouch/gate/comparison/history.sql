{# What these checks measured in earlier runs, and where each run stands to the publications. #}
{% macro _comparison_history(is_recorded) %}
    select
        measured.relation,
        checks.kind as question,
        measured.row_key,
        measured.observed,
        results.status,
        runs.run_number,
        cast(runs.run_at as date) as run_on,
        runs.verdict = 'passed' as is_published,
        runs.run_number = runs.published_run as is_last_publication,
        runs.run_number > runs.published_run as is_since_publication,
        runs.run_number >= max(case when results.waived_findings > 0 and runs.verdict = 'passed' then runs.run_number else 0 end)
            over (partition by measured.check_name, measured.relation) as is_since_waiver
    from {{ vouch._store('quality', 'measurements') }} as measured
    inner join vouch_checks as checks on measured.check_name = checks.check_name and measured.relation = checks.relation
    inner join ({{ vouch._earlier_runs(is_recorded) }}) as runs on measured.run_id = runs.run_id
    inner join {{ vouch._store('quality', 'results') }} as results
        on measured.run_id = results.run_id and measured.check_name = results.check_name and measured.relation = results.relation
{% endmacro %}


{% macro _earlier_runs(is_recorded) %}
    select *, max(case when verdict = 'passed' then run_number else 0 end) over () as published_run
    from {{ vouch._store('quality', 'runs') }}
    where {{ vouch._counts_as_history('run_number') }}
    {% if is_recorded %}and run_number < (select max(run_number) from {{ vouch._store('quality', 'runs') }}){% endif %}
{% endmacro %}


{# The var vouch_ignored_runs numbers the runs that were made from a delivery since withdrawn. Where
   plain dbt runs write to the same tables, vouch_lists_builds says that only listed runs count. #}
{% macro _counts_as_history(run_number) %}
    {{ run_number }} not in ({{ (['0'] + var('vouch_ignored_runs', '').split()) | map('int') | join(', ') }})
    {% if var('vouch_lists_builds', false) %}
    and {{ run_number }} in (
        select recorded.run_number
        from {{ vouch._store('quality', 'runs') }} as recorded
        inner join {{ vouch._store('baseline', 'vouch_builds') }} as builds on recorded.run_id = builds.run_id
    )
    {% endif %}
{% endmacro %}
