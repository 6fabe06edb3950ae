{# Appends this run to quality.results, quality.measurements and quality.runs. #}
{% macro _record_results(outcomes) %}
    {% set run_id = vouch.literal(invocation_id) %}
    {% set findings = vouch._store('quarantine', 'findings') %}
    {% for outcome in outcomes if outcome.dbt_status == 'warn' %}
        {% do outcome.update(tier=vouch._tier_of_warning(outcome)) %}
    {% endfor %}
    {% set reached = vouch._rows(outcomes, {
        'check_name': 'string', 'relation': 'string', 'tier': 'string', 'owner': 'string', 'reason': 'string',
        'action': 'string', 'dbt_status': 'string', 'failures': 'double', 'is_measured': 'boolean',
        'is_on_probation': 'boolean',
    }) %}

    {% set results %}
        with found as ({{ vouch._tally('select * from ' ~ findings) }})

        select
            {{ run_id }},
            {{ vouch.now() }},
            reached.check_name,
            reached.relation,
            case
                when reached.dbt_status = 'fail' then 'stop'
                when reached.is_on_probation then 'go'
                else coalesce(found.tier, reached.tier)
            end,
            case
                when reached.dbt_status in ('error', 'skipped') then reached.dbt_status
                when found.is_undecided then 'no_data'
                when reached.dbt_status in ('warn', 'fail') then 'fail'
                when reached.dbt_status is null and found.open_findings > 0 then 'fail'
                when found.waived_findings > 0 then 'waived'
                else 'pass'
            end,
            case
                when reached.dbt_status in ('error', 'skipped') or found.is_undecided then null
                when reached.is_measured and found.measured is not null then found.measured
                else coalesce(reached.failures, found.open_findings, 0) + coalesce(found.waived_findings, 0)
            end,
            coalesce(found.waived_findings, 0),
            reached.owner,
            reached.reason,
            reached.action
        from ({{ reached }}) as reached
        left join found on reached.check_name = found.check_name and reached.relation = found.relation
    {% endset %}
    {% do vouch._append('quality', 'results', results) %}

    {% set measurements %}
        select {{ run_id }}, found.check_name, found.relation, found.finding_key, found.observed
        from {{ findings }} as found
        inner join ({{ vouch._rows(outcomes | selectattr('keeps_history') | list, {'check_name': 'string', 'relation': 'string'}) }}) as kept
            on found.check_name = kept.check_name and found.relation = kept.relation
        where found.observed is not null
    {% endset %}
    {% do vouch._append('quality', 'measurements', measurements) %}

    {% set run %}
        select
            {{ run_id }},
            (select coalesce(max(run_number), 0) + 1 from {{ vouch._store('quality', 'runs') }}),
            {{ vouch.now() }},
            case
                when bool_or(status in ('error', 'skipped') or (status = 'fail' and tier = 'stop')) then 'stopped'
                when bool_or(status = 'fail' and tier = 'pause') then 'paused'
                else 'passed'
            end
        from {{ vouch._store('quality', 'results') }}
        where run_id = {{ run_id }}
    {% endset %}
    {% do vouch._append('quality', 'runs', run) %}
{% endmacro %}


{# dbt warns both for a pause and for failures that stay below a test's `error_if`. #}
{% macro _tier_of_warning(outcome) %}
    {% set threshold = modules.re.fullmatch(' *(>=?) *([0-9]+) *', graph.nodes[outcome.node_id].config.error_if) %}
    {% set is_below = threshold and outcome.failures < threshold.group(2) | int + (threshold.group(1) == '>') %}
    {% do return('go' if is_below else outcome.tier) %}
{% endmacro %}
