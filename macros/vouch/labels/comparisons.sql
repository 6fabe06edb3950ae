{# The checks that the gate adds by itself, where the var vouch_publishes is set. Each asks one
   question about what changed since the last publication. #}

{% macro _questions() %}
    {% do return({
        'rules_steady': {
            'description': 'Most rows must be accepted, and no rule may fail on far more rows than it did.',
            'remedy': 'Correct the export, or follow the finding. If the rows are meant to fail, waive it.',
        },
        'rows_kept': {
            'description': 'No more than a few published rows may vanish.',
            'remedy': 'Check that the export is whole, and the latest. If the rows were really removed, waive it.',
        },
        'time_moves_on': {
            'description': 'The newest event must not go back, or stand still for longer than is usual.',
            'remedy': 'Check that the export is the latest. If nothing has really happened, waive it.',
        },
        'values_kept': {
            'description': 'No more than a few published values may be rewritten or emptied.',
            'remedy': 'Find out what changed in the export. If the new values are right, waive it. '
                ~ 'If the column is meant to change, list it under `meta.derived`.',
        },
        'new_rows_alike': {
            'description': 'New rows, and newly filled values, must be like the published ones.',
            'remedy': "Check the export's units, columns and filters. If the business really changed, waive it.",
        },
        'closed_months_kept': {
            'description': 'The money of each closed month must stay as it was last published.',
            'remedy': 'Check that the export is whole. If the month was really restated, waive the change.',
        },
    }) %}
{% endmacro %}


{% macro _comparison_checks(left_out={}) %}
    {% if not var('vouch_publishes', false) %}
        {% do return([]) %}
    {% endif %}
    {% set checks, compared = [], vouch._compared_ids() %}
    {% for id, node in graph.nodes.items() if node.resource_type == 'model' and id not in left_out %}
        {% set asked = vouch._questions_for(node) if node.unique_id in compared else [] %}
        {% set has_rules = vouch._steady_rules(node) and node.config.materialized != 'ephemeral' %}
        {% for question in (['rules_steady'] if has_rules else []) + asked %}
            {% do checks.append(dict(
                vouch._questions()[question],
                unique_id=node.unique_id,
                tested_id=node.unique_id,
                check_name=node.name ~ '_' ~ question,
                relation=vouch._relation_name(node),
                kind=question,
                scope='aggregate',
                basis='production',
                tier='pause',
                owner=vouch._owner(node),
                is_comparison=true,
                is_on_mart=true,
                waiver_days=vouch._days_of_age_waiver() if question == 'time_moves_on' else none,
                keeps_history=question in ['rules_steady', 'time_moves_on']
                    or question != 'closed_months_kept' and vouch._declarations(node).learns,
            )) %}
        {% endfor %}
    {% endfor %}
    {% do return(checks) %}
{% endmacro %}


{# For the command: the comparisons of those of these models that are built. #}
{% macro _comparisons_of(ids) %}
    {% set checks = [] %}
    {% for check in vouch._comparison_checks() if check.unique_id in ids %}
        {% set node = graph.nodes[check.unique_id] %}
        {% do checks.extend([check] if vouch._column_types(node.relation_name, node.schema, node.alias) else []) %}
    {% endfor %}
    {% do return(checks) %}
{% endmacro %}


{# What is published, and any other model that asks for it with `meta.compare`. #}
{% macro _compared_ids() %}
    {% set published, compared = vouch._published_ids(), [] %}
    {% for id, node in graph.nodes.items() if node.resource_type == 'model' and node.config.materialized != 'ephemeral' %}
        {% do compared.extend([id] if vouch._meta(node).get('compare', id in published) else []) %}
    {% endfor %}
    {% do return(compared) %}
{% endmacro %}


{# Only the questions that could find something in this model. #}
{% macro _questions_for(node) %}
    {% set declared = vouch._declarations(node) %}
    {% set contracted = node.columns if node.config.contract.enforced else none %}
    {% set has_values = contracted is none or vouch._judged_columns(declared, contracted) %}
    {% do return([
        'rows_kept',
        declared.event_time and 'time_moves_on',
        has_values and (declared.key or declared.learns) and 'values_kept',
        has_values and 'new_rows_alike',
        declared.event_time and declared.money and 'closed_months_kept',
    ] | select | list) %}
{% endmacro %}


{# A rule whose flag the model declares as moving comes and goes in the ordinary course of things. #}
{% macro _steady_rules(node) %}
    {% set rules = vouch._meta(node).get('vouch_rules', {}).get('rules', []) %}
    {% do return(rules | rejectattr('flag', 'in', vouch._declarations(node).moving) | list if rules else []) %}
{% endmacro %}
