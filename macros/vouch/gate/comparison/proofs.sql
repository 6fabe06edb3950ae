{# For `vouch prove`: a fault for each question, as two versions of the model's own rows. No table
   changes, and nothing need have been published. #}

{% macro _with_fault(model, question) %}
    {% set emptied, earlier = {}, {} %}
    {% for column in model.columns %}
        {% do emptied.update({column.name: 'cast(null as ' ~ column.type ~ ')'} if column.is_judged else {}) %}
        {% do earlier.update({column.name: column.name ~ " - interval '10 years'"} if column.is_event_time else {}) %}
    {% endfor %}
    {% set rows = 'select * from (select * from ' ~ model.new ~ ' limit 200) cross join range(5) as copies (_copy)' %}
    {% set with_old_rows = rows ~ ' union all ' ~ vouch._replaced(rows, earlier) %}
    {% set old, new = {
        'rows_kept': (rows, rows ~ ' where false'),
        'values_kept': (rows, vouch._replaced(rows, emptied)),
        'new_rows_alike': (rows, rows ~ ' union all ' ~ vouch._replaced(rows, emptied)),
        'time_moves_on': (rows, vouch._replaced(rows, earlier)),
        'closed_months_kept': (with_old_rows, rows),
    }[question] %}
    {% do return(dict(model, old='(' ~ old ~ ')', new='(' ~ new ~ ')')) %}
{% endmacro %}


{% macro _replaced(query, values) %}
    select *
    {% for name, value in values.items() %}{{ 'replace (' if loop.first }}{{ value }} as {{ name }}{{ ')' if loop.last else ',' }}{% endfor %}
    from ({{ query }})
{% endmacro %}


{% macro _all_rules_broken(node) %}
    {% set flags = dict.fromkeys(vouch._steady_rules(node) | map(attribute='flag'), 'true') %}
    ({{ vouch._replaced('select model.* from range(50) left join (select * from ' ~ node.relation_name ~ ' limit 1) as model on true', flags) }})
{% endmacro %}


{# A last publication with 50 rows, of which none broke a rule. #}
{% macro _clean_history(checks) %}
    {% set measured = [] %}
    {% for check in checks if check.kind == 'rules_steady' %}
        {% for name in ['all rows'] + vouch._steady_rules(graph.nodes[check.unique_id]) | map(attribute='name') | list %}
            {% do measured.append({
                'relation': check.relation, 'question': check.kind, 'row_key': name, 'observed': 50 if loop.first else 0,
                'is_last_publication': true,
            }) %}
        {% endfor %}
    {% endfor %}
    {{ vouch._rows(measured, dict(
        dict.fromkeys(['relation', 'question', 'row_key', 'observed', 'status'], 'string'),
        **dict.fromkeys(['is_published', 'is_last_publication', 'is_since_publication', 'is_since_waiver'], 'boolean')
    )) }}
{% endmacro %}
