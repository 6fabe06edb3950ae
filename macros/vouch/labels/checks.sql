{# Every check that the project declares, with its labels inherited or inferred. #}

{% macro _checks(left_out={}) %}
    {% set checks = [] %}
    {% for id, node in graph.nodes.items() if id not in left_out %}
        {% if node.resource_type == 'test' and node.config.meta.get('vouch', {}).get('kind') != 'rules_hold' %}
            {% do checks.append(vouch._test_check(node)) %}
        {% elif node.resource_type == 'model' %}
            {% for rule in vouch._meta(node).get('vouch_rules', {}).get('rules', []) %}
                {% do checks.append(dict(
                    rule,
                    unique_id=node.unique_id,
                    tested_id=node.unique_id,
                    check_name=rule.name,
                    relation=vouch._relation_name(node),
                    owner=rule.get('owner') or vouch._owner(node),
                    is_on_mart=vouch._is_mart(node),
                    covers=vouch._covers(rule.kind, rule),
                    is_on_probation=rule.get('probation', false),
                )) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% do return(checks + vouch._comparison_checks(left_out)) %}
{% endmacro %}


{% macro _test_check(test) %}
    {% set tested = vouch._tested_node(test) %}
    {% set meta = vouch._meta(test) %}
    {% set labels = dict(meta.get('vouch') or vouch._classify(test)) %}
    {% do labels.update(meta) %}
    {% do vouch._expect_one_of(test.name, 'scope', labels.scope, ['column', 'row', 'aggregate']) %}
    {% do vouch._expect_one_of(test.name, 'basis', labels.basis, vouch._tier_by_basis()) %}
    {% set limits = vouch._freshness_limits(tested) if labels.kind == 'source_fresh' else {} %}
    {% set is_labelled = ['vouch', 'tier', 'basis', 'probation'] | select('in', meta) | list | length > 0 %}
    {% set tier = vouch._test_tier(test, dict(labels, is_labelled=is_labelled), tested) %}
    {% set covers = vouch._covers(labels.kind, labels) %}
    {% set threshold = vouch._threshold(test, tier) %}
    {% do return({
        'unique_id': test.unique_id,
        'tested_id': tested.unique_id if tested else none,
        'check_name': test.name,
        'relation': vouch._relation_name(tested) if tested else test.package_name,
        'kind': labels.kind,
        'columns': labels.get('columns', []),
        'scope': labels.scope,
        'basis': labels.basis,
        'tier': tier,
        'is_labelled': is_labelled,
        'error_if': threshold,
        'hook_knows_tier': threshold == test.config.error_if or labels.get('has_tiers') or labels.get('names_checks'),
        'owner': labels.get('owner') or vouch._owner(tested or test),
        'description': test.get('description', '') | trim or labels.get('description') or test.name,
        'remedy': labels.get('remedy') or 'Run the compiled test to see its rows, and correct them or the model.',
        'is_on_mart': tested and vouch._is_mart(tested),
        'has_verdicts': labels.get('has_verdicts', false),
        'is_measured': labels.get('is_measured', false),
        'unit': labels.get('unit'),
        'keeps_history': labels.get('keeps_history', false),
        'is_always_tallied': labels.get('is_measured') or labels.get('keeps_history')
            or labels.get('has_verdicts') and vouch._is_undecided() not in test.config.warn_if,
        'covers': covers,
        'waiver_days': vouch._days_of_age_waiver() if 'freshness' in covers else none,
        'limit_minutes': labels.get('limit_minutes', limits.values() | min if limits else none),
        'stop_minutes': limits.get('error_after'),
        'is_on_probation': labels.get('probation', false),
    }) %}
{% endmacro %}


{% macro _owner(node) %}
    {% do return(vouch._meta(node).get('owner') or node.config.get('group') or var('vouch_owner', none)) %}
{% endmacro %}
