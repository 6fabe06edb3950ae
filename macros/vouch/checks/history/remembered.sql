{# What the test being compiled observed in earlier runs that passed the gate, as (row_key, observed,
   vouch_age), where age 1 is the latest such run. Running again therefore never clears a finding. #}
{% macro _remembered(kind) %}
    {% if not execute %}
        {% do return('') %}
    {% endif %}
    {% set hooks = graph.nodes.values() | selectattr('resource_type', 'eq', 'operation') | map(attribute='raw_code') | join %}
    {% do vouch._expect('open_quality' in hooks and 'record_quality' in hooks, kind,
        'this test compares with earlier runs, so the project needs both hooks: vouch.open_quality() on-run-start, '
        ~ 'and vouch.record_quality(results) on-run-end.') %}
    select measurements.row_key, measurements.observed, dense_rank() over (order by runs.run_number desc) as vouch_age
    from {{ vouch._store('quality', 'measurements') }} as measurements
    inner join {{ vouch._store('quality', 'runs') }} as runs on measurements.run_id = runs.run_id
    where runs.verdict = 'passed'
        and measurements.check_name = {{ vouch.literal(model.name) }}
        and measurements.relation = {{ vouch.literal(vouch._relation_name(vouch._subject(model))) }}
{% endmacro %}
