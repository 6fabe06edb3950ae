{# The on-run-end hook. It sees the whole graph, and also runs after a failure. #}
{% macro record_quality(results) %}
    {% if vouch._is_running_nodes() %}
        {% do vouch._migrate() %}
        {% do vouch._run(vouch._beginning() + vouch._opening()) %}
        {% set judged_models = vouch._judged_models(results) %}
        {% set checks = vouch._checks_with_outcomes(results, judged_models) %}
        {% set reached = checks | selectattr('is_reached') | list %}

        {% do vouch._record_findings(checks, judged_models) %}
        {% do vouch._record_results(reached) %}
        {% do vouch._record_lost_judgement() %}
        {% do vouch._record_measurements(reached) %}
        {% do vouch._record_latest_results(checks) %}
        {% do vouch._record_run() %}
        {% do vouch._record_checks(checks) %}
        {% do vouch._record_models() %}
        {% do vouch._record_subjects(checks) %}
        {% do vouch._record_waivers(checks) %}
        {% do vouch._record_violations(judged_models) %}
        {% do vouch._record_totals(judged_models) %}
        {% do vouch._record_figures(reached, judged_models) %}
        {% do vouch._record_ledger(judged_models) %}
        {% do vouch._record_quarantine(judged_models) %}
        {% do vouch._record_quarantine_trend() %}
        {% do vouch._record_charts() %}
        {% do vouch._run(vouch._committing()) %}
    {% endif %}
{% endmacro %}


{# The models with rules whose tables exist and hold the columns that the rules need, by id. #}
{% macro _judged_models(results) %}
    {% set judged = {} %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' %}
        {% set declared = vouch._meta(node).get('vouch_rules', {}) %}
        {% set relation = vouch._rows_of(node, results) if declared.get('rules') else none %}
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


{# A model as a relation, or none. An ephemeral one is its SQL, which a node that read it has. #}
{% macro _rows_of(node, results) %}
    {% if node.config.materialized != 'ephemeral' %}
        {% do return(adapter.get_relation(node.database, node.schema, node.alias)) %}
    {% endif %}
    {% for result in results if result.node.compiled_code %}
        {% if result.node.unique_id == node.unique_id %}
            {% do return('(' ~ result.node.compiled_code ~ '\n) as vouch_ephemeral') %}
        {% elif node.unique_id in result.node.extra_ctes | map(attribute='id') %}
            {% set ctes = result.node.extra_ctes | map(attribute='sql') | join(',') %}
            {% do return('(with ' ~ ctes ~ ' select * from __dbt__cte__' ~ node.alias ~ ') as vouch_ephemeral') %}
        {% endif %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}
