{# For `vouch prove`: a fault for each question, as two versions of the model's own rows. No table
   changes, and nothing need have been published. #}

{% macro _with_fault(model, question) %}
    {% set emptied, earlier = {}, {} %}
    {% for column in model.columns + model.learned %}
        {% do emptied.update({column.name: 'cast(null as %s)' | format(column.type)} if column.is_judged or column in model.learned else {}) %}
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


{# Five copies of up to 200 rows, with other values in some columns. A view gives its rows in any order. #}
{% macro _copies(model, values={}) %}
    select {% for name in model.all_columns | map(attribute='name') %}{{ values.get(name, name) }} as {{ name }}{{ ', ' if not loop.last }}{% endfor %}
    from (select * from {{ model.new }} order by {{ model.all_columns | map(attribute='value') | join(', ') }} limit 200) as vouch_sample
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


{# A last publication with 50 rows, of which none broke a rule, and enough before it in which
   no value changed. #}
{% macro _clean_history(checks, models) %}
    {% set measured = [] %}
    {% for check in checks if check.kind == 'rules_steady' %}
        {% for name in ['all rows'] + vouch._steady_rules(graph.nodes[check.unique_id]) | map(attribute='name') | list %}
            {% do measured.append({
                'relation': check.relation, 'question': check.kind, 'row_key': name, 'observed': 50 if loop.first else 0,
                'is_last_publication': true,
            }) %}
        {% endfor %}
    {% endfor %}
    {% for model in models if model.learns %}
        {% for run in range(vouch._publications_to_learn()) %}
            {% set published = {'relation': model.relation, 'run_number': run, 'run_on': '2000-01-0%s' | format(run + 1), 'is_published': true} %}
            {% do measured.append(dict(published, question='rows_kept', row_key='new rows', observed=50)) %}
            {% for column in model.learned %}
                {% do measured.append(dict(published, question='values_kept', row_key='rewritten ' ~ column.column_name, observed=0)) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ vouch._rows(measured, dict(
        dict.fromkeys(['relation', 'question', 'row_key', 'observed', 'status'], 'string'),
        run_number='bigint',
        run_on='date',
        **dict.fromkeys(['is_published', 'is_last_publication', 'is_since_publication', 'is_since_waiver'], 'boolean')
    )) }}
{% endmacro %}
