{# What this run did to each of the project's checks. #}

{# Every check, with is_reached and what dbt made of it if it ran, and is_input_rebuilt. A rule is
   reached when its model was built or tested. A node that failed to build is a check that errored.

   With --empty or --sample the tables hold only a part of the data, so no check counts as reached. #}
{% macro _checks_with_outcomes(results, judged_models) %}
    {% set is_partial = invocation_args_dict.get('empty') or invocation_args_dict.get('sample') %}
    {% set reached, rebuilt, checks = vouch._reached(results), {}, [] %}
    {% for result in results if result.status | string in ['success', 'partial success'] %}
        {% do rebuilt.update({result.node.unique_id: true}) %}
    {% endfor %}

    {% for check in vouch._checks(vouch._left_out_ids()) %}
        {% set node = graph.nodes[check.unique_id] %}
        {% set is_stored = node.config.materialized not in ['test', 'view', 'ephemeral'] %}
        {% set inputs = [node.unique_id] + ([] if is_stored else vouch._input_ids(node)) %}
        {% set outcome = dict(check, **reached.get(check.unique_id, {})) %}
        {% do outcome.update(
            is_reached=check.unique_id in reached and not is_partial,
            is_input_rebuilt=inputs | select('in', rebuilt) | list | length > 0,
        ) %}
        {% if (check.get('flag') or check.kind == 'rules_steady') and outcome.is_reached and not outcome.dbt_status and check.unique_id not in judged_models %}
            {% do outcome.update(dbt_status='error',
                message='The model must keep the key, the amount and the columns from apply_rules.') %}
        {% endif %}
        {% do checks.append(outcome) %}
    {% endfor %}
    {% do return(checks + vouch._build_failures(results, rebuilt)) %}
{% endmacro %}


{# dbt's word on each node that ran, by id. It is none for a model whose rules can be judged. #}
{% macro _reached(results) %}
    {% set reached = {} %}
    {% for result in results %}
        {% set node, status = result.node, result.status | string %}
        {% set is_broken = status in ['error', 'skipped'] %}
        {% if node.resource_type != 'test' %}
            {% do reached.setdefault(node.unique_id, {'dbt_status': 'skipped' if is_broken else none}) %}
        {% elif node.config.meta.get('vouch', {}).get('kind') == 'rules_hold' %}
            {% do reached.update({node.attached_node: {'dbt_status': status if is_broken else none, 'message': result.message}}) %}
        {% else %}
            {% do reached.update({node.unique_id: {
                'dbt_status': status, 'failures': result.failures, 'query': node.compiled_code, 'message': result.message,
            }}) %}
        {% endif %}
        {% for cte in (node.extra_ctes if not is_broken and node.extra_ctes else []) %}
            {% do reached.setdefault(cte.id, {'dbt_status': none}) %}
        {% endfor %}
    {% endfor %}
    {% do return(reached) %}
{% endmacro %}


{# The nodes that failed in this run, and those that failed earlier and have not run since. A unit
   test is not in the graph. One that `dbt build` no longer runs before its model has been removed. #}
{% macro _build_failures(results, rebuilt) %}
    {% set failures, ran = [], [] %}
    {% for result in results if result.node.resource_type != 'test' and result.status | string != 'skipped' %}
        {% set node = result.node %}
        {% do ran.append(node.unique_id) %}
        {% if result.status | string in ['error', 'fail', 'partial success'] %}
            {% set failure = vouch._build_failure(node.unique_id, node.name, node.tested_node_unique_id.split('.')[2] if node.resource_type == 'unit_test' else node.name) %}
            {% set status = 'fail' if result.status | string == 'fail' else 'error' %}
            {% do failures.append(dict(failure, is_reached=true, dbt_status=status, failures=result.failures, message=result.message)) %}
        {% endif %}
    {% endfor %}

    {% set earlier %}
        select unique_id, check_name, relation from {{ vouch._store('quality', 'latest_results') }}
        where status in ('error', 'fail') and unique_id not like 'test.%'
    {% endset %}
    {% set built_with_unit_tests = graph.nodes.values() | selectattr('unique_id', 'in', rebuilt) | map(attribute='name') | list
        if flags.WHICH == 'build' else [] %}
    {% for id, name, relation in run_query(earlier) if id not in ran %}
        {% if id.startswith('unit_test.') and relation not in built_with_unit_tests %}
            {% do failures.append(vouch._build_failure(id, name, relation)) %}
        {% elif id in graph.nodes and name == relation ~ '_builds' %}
            {% do failures.append(vouch._build_failure(id, relation, relation)) %}
        {% endif %}
    {% endfor %}
    {% do return(failures) %}
{% endmacro %}


{% macro _build_failure(id, name, relation) %}
    {% set kind = id.split('.')[0] %}
    {% do return({
        'unique_id': id, 'check_name': name ~ ('' if kind == 'unit_test' else '_builds'), 'relation': relation,
        'kind': kind, 'scope': 'aggregate', 'basis': 'absolute', 'tier': 'stop', 'is_reached': false, 'is_input_rebuilt': false,
        'owner': vouch._owner(graph.nodes[id]) if id in graph.nodes else none,
        'description': relation ~ ' gives the rows that this unit test expects.' if kind == 'unit_test' else 'dbt can run ' ~ name ~ '.',
        'remedy': "Read dbt's error, and correct the model or its contract.",
    }) %}
{% endmacro %}


{# The var vouch_left_out_tags names parts of the project that have no data here. Their checks never
   run, and do not make the verdict incomplete. #}
{% macro _left_out_ids() %}
    {% set tags, tagged, ids = var('vouch_left_out_tags', '').split(), {}, {} %}
    {% for nodes in ([graph.sources, graph.nodes] if tags else []) %}
        {% for id, node in nodes.items() if node.tags | select('in', tags) | list %}
            {% do tagged.update({id: true}) %}
        {% endfor %}
    {% endfor %}
    {% for id, node in (graph.nodes.items() if tags else []) %}
        {% if id in tagged or node.resource_type == 'test' and node.depends_on.nodes | select('in', tagged) | list %}
            {% do ids.update({id: true}) %}
        {% endif %}
    {% endfor %}
    {% do return(ids) %}
{% endmacro %}
