{# The on-run-end hook. It sees the whole graph, and also runs after a failure. #}
{% macro record_quality(results) %}
    {% if vouch._is_running_nodes() %}
        {% do vouch._run(vouch._opening()) %}
        {% set checks = vouch._checks() %}
        {% set judged_models = vouch._judged_models() %}
        {% set outcomes = vouch._outcomes(results, checks, judged_models) %}

        {% do vouch._record_findings(outcomes, judged_models) %}
        {% do vouch._record_results(outcomes) %}
        {% do vouch._record_checks(checks + outcomes | selectattr('is_build_failure') | list) %}
        {% do vouch._record_waivers(outcomes) %}
        {% do vouch._record_violations(judged_models) %}
        {% do vouch._record_totals(judged_models) %}
        {% do vouch._record_ledger(judged_models) %}
        {% do vouch._record_quarantine(judged_models) %}
        {% do vouch._record_quarantine_trend() %}
    {% endif %}
{% endmacro %}


{# The models with rules whose tables exist and hold the columns that the rules need, by id. #}
{% macro _judged_models() %}
    {% set judged = {} %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' %}
        {% set declared = vouch._meta(node).get('vouch_rules', {}) %}
        {% set relation = adapter.get_relation(node.database, node.schema, node.alias) if declared.get('rules') else none %}
        {% if relation %}
            {% set has_ledger = declared.origin or 'quarantine' in declared.rules | map(attribute='action') %}
            {% set needed = declared.key + declared.rules | map(attribute='flag') | list
                + [declared.amount, declared.superseded, declared.resolution] | select | list
                + (['is_quarantined', 'quality_issue_reason'] if has_ledger else []) %}
            {% set held = run_query('select * from ' ~ relation ~ ' limit 0').column_names | map('lower') | list %}
            {% if not needed | map('trim', '"') | map('lower') | reject('in', held) | list %}
                {% do judged.update({node.unique_id: dict(
                    declared, node=node, table=relation, relation=vouch._relation_name(node), has_ledger=has_ledger,
                )}) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% do return(judged) %}
{% endmacro %}


{# The checks that this run reached, each with what dbt made of it. A rule is reached when its
   model was built or tested. A node that failed to build counts as a check that errored. #}
{% macro _outcomes(results, checks, judged_models) %}
    {% set reached, outcomes = {}, [] %}
    {% for result in results %}
        {% set node, status = result.node, result.status | string %}
        {% set is_broken = status in ['error', 'skipped'] %}
        {% if node.resource_type == 'test' and node.config.meta.get('vouch', {}).get('kind') == 'rules_hold' %}
            {% do reached.update({node.attached_node: {'dbt_status': status if is_broken else none}}) %}
        {% elif node.resource_type == 'test' %}
            {% do reached.update({node.unique_id: {
                'dbt_status': status, 'failures': result.failures, 'query': node.compiled_code, 'message': result.message,
            }}) %}
        {% else %}
            {% do reached.setdefault(node.unique_id, {'dbt_status': 'skipped' if is_broken else none}) %}
            {% if status in ['error', 'fail'] %}
                {% do outcomes.append({
                    'is_build_failure': true, 'dbt_status': 'error', 'message': result.message,
                    'check_name': node.name ~ ('' if node.resource_type == 'unit_test' else '_builds'),
                    'relation': node.model if node.resource_type == 'unit_test' else node.name,
                    'kind': node.resource_type | string, 'scope': 'aggregate', 'basis': 'absolute', 'tier': 'stop',
                    'owner': vouch._owner(graph.nodes[node.unique_id]) if node.unique_id in graph.nodes else none,
                    'description': 'dbt can run ' ~ node.name ~ '.',
                    'remedy': "Read dbt's error, and correct the model or its contract.",
                }) %}
            {% endif %}
        {% endif %}
    {% endfor %}

    {% for check in checks if check.node_id in reached %}
        {% set outcome = dict(check, **reached[check.node_id]) %}
        {% if check.get('flag') and not outcome.dbt_status and check.node_id not in judged_models %}
            {% do outcome.update(dbt_status='error',
                message='The model must be a table or view that keeps the key, amount and columns from apply_rules.') %}
        {% endif %}
        {% do outcomes.append(outcome) %}
    {% endfor %}
    {% do return(outcomes) %}
{% endmacro %}


{# Checks that have never been run here, such as those of a domain with no data, are left out. One on
   probation is ready for promotion once its last few runs have all passed. #}
{% macro _record_checks(checks) %}
    {% set types = dict.fromkeys([
        'check_name', 'relation', 'kind', 'scope', 'basis', 'tier', 'owner', 'description', 'remedy', 'reason', 'action',
    ], 'string') %}
    {% set query %}
        with vouch_recent as (
            select
                results.check_name,
                results.relation,
                results.status,
                row_number() over (partition by results.check_name, results.relation order by runs.run_number desc) as age
            from {{ vouch._store('quality', 'results') }} as results
            inner join {{ vouch._store('quality', 'runs') }} as runs on results.run_id = runs.run_id
        ),

        vouch_streaks as (
            select check_name, relation, coalesce(min(case when status <> 'pass' then age end) - 1, count(*)) as quiet_runs
            from vouch_recent
            group by check_name, relation
        )

        select
            checks.*,
            vouch_streaks.quiet_runs,
            coalesce(checks.is_on_probation, false) and vouch_streaks.quiet_runs >= {{ var('vouch_probation_runs', 5) | int }}
                as is_ready_for_promotion
        from ({{ vouch._rows(checks, dict(types, is_on_mart='boolean', is_on_probation='boolean', limit_minutes='double', stop_minutes='double')) }}) as checks
        inner join vouch_streaks on checks.check_name = vouch_streaks.check_name and checks.relation = vouch_streaks.relation
        order by checks.relation, checks.check_name
    {% endset %}
    {% do vouch._replace('quality', 'checks', query) %}
{% endmacro %}
