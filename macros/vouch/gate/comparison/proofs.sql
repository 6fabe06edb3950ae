{# For `vouch prove`: a fault for each question, as two versions of the model's own rows. No table
   changes, and nothing need have been published. #}

{% macro _with_fault(model, question) %}
    {% set emptied, earlier = {}, {} %}
    {% for column in model.columns %}
        {% do emptied.update({column.name: 'cast(null as %s)' | format(column.type)} if column.is_judged else {}) %}
        {% do earlier.update({column.name: "%s - interval '10 years'" | format(column.name)} if column.is_event_time else {}) %}
    {% endfor %}
    {% set rows = vouch._copies(model) %}
    {% set old, new = {
        'rows_kept': ([rows], [rows ~ ' where false']),
        'values_kept': ([rows], [vouch._copies(model, emptied)]),
        'new_rows_alike': ([rows], [rows, vouch._copies(model, emptied)]),
        'time_moves_on': ([rows], [vouch._copies(model, earlier)]),
        'closed_months_kept': ([rows, vouch._copies(model, earlier)], [rows]),
    }[question] %}
    {% do return(dict(model, old='(%s)' | format(vouch._all_of(old)), new='(%s)' | format(vouch._all_of(new)))) %}
{% endmacro %}


{# Five copies of up to 200 rows, with other values in some columns. #}
{% macro _copies(model, values={}) %}
    select {% for name in model.names %}{{ values.get(name, name) }} as {{ name }}{{ ', ' if not loop.last }}{% endfor %}
    from (select * from {{ model.new }} limit 200) as vouch_sample
    cross join (select {{ vouch._sql('each_number', 5) }} as vouch_copy) as vouch_copies
{% endmacro %}


{% macro _all_rules_broken(node) %}
    {% set amount = vouch._meta(node).vouch_rules.amount %}
    (
        select
            {% for flag in vouch._steady_rules(node) | map(attribute='flag') %}true as {{ flag }}, {% endfor %}
            {{ '1 as %s,' | format(vouch._column(amount)) if amount }}
            {{ vouch._sql('each_number', 50) }} as vouch_copy
    )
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
