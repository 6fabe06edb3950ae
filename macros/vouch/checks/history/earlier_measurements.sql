{# What the test being compiled observed in the earlier runs in which it blocked nothing, as (row_key,
   observed, runs_ago), where 1 is the latest such run. Running again therefore never clears a
   finding. Where the var vouch_publishes is set, only runs that were published count. #}
{% macro _earlier_measurements(kind) %}
    {% if not execute %}
        {% do return('') %}
    {% endif %}
    {% set hooks = graph.nodes.values() | selectattr('resource_type', 'eq', 'operation') | map(attribute='raw_code') | join %}
    {% do vouch._expect('open_quality' in hooks and 'record_quality' in hooks, kind,
        'this test compares with earlier runs, so the project needs both hooks: vouch.open_quality() on-run-start, '
        ~ 'and vouch.record_quality(results) on-run-end.') %}
    select
        measurements.row_key,
        measurements.observed,
        dense_rank() over (order by runs.run_number desc) as runs_ago
    from {{ vouch._store('quality', 'measurements') }} as measurements
    inner join {{ vouch._store('quality', 'runs') }} as runs on measurements.run_id = runs.run_id
    where measurements.check_name = {{ vouch.literal(model.name) }}
        and measurements.relation = {{ vouch.literal(vouch._relation_name(vouch._tested_node(model))) }}
        {% if var('vouch_publishes', false) %}
        and runs.verdict = 'passed' and {{ vouch._counts_as_history('runs.run_number') }}
        {% else %}
        and not exists (
            select 1
            from {{ vouch._store('quality', 'results') }} as results
            where results.run_id = measurements.run_id
                and results.check_name = measurements.check_name
                and results.relation = measurements.relation
                and {{ vouch._verdict_of_result() }} <> 'passed'
        )
        {% endif %}
{% endmacro %}


{# For `vouch prove`, on its scratch copy: statements that give a test the history that it would
   have, had the data as it stands passed ten times. #}
{% macro _assume_history(findings) %}
    {% set numbers = '(select 1000000000 + n as n from (values (' ~ range(10) | join('), (') ~ ')) as numbers (n)) as numbers' %}
    insert into {{ vouch._store('quality', 'runs') }} (run_id, run_number, verdict)
    select 'assumed ' || n, n, 'passed' from {{ numbers }}
    where 'assumed ' || n not in (select run_id from {{ vouch._store('quality', 'runs') }});

    insert into {{ vouch._store('quality', 'measurements') }} (run_id, check_name, relation, row_key, observed)
    select 'assumed ' || n, check_name, relation, regexp_replace(finding_key, ' in version .*', ' in version ' || n), observed
    from ({{ findings }}) as vouch_findings cross join {{ numbers }}
    where observed is not null;
{% endmacro %}
