{# quality.totals. Total = verified + at risk, over the accepted rows of each model whose rules have an
   amount. Beside that stands what the total cannot show: the size of the amounts at risk whatever
   their sign, the money in quarantine here or upstream, and the rows whose amount is unknown. #}
{% macro _record_totals(judged_models) %}
    {% set query %}
        {{ vouch._rows([], {
            'relation': 'string', 'headline': 'string', 'total_rows': 'bigint', 'at_risk_rows': 'bigint',
            'total_amount': 'decimal(38, 2)', 'verified_amount': 'decimal(38, 2)', 'at_risk_amount': 'decimal(38, 2)',
            'gross_at_risk': 'decimal(38, 2)', 'in_quarantine': 'decimal(38, 2)', 'rows_of_unknown_money': 'bigint',
        }) }}
        {% for judged in judged_models.values() if judged.amount %}
            {% set amount = vouch._known_amount(judged) %}
            union all
            select
                {{ vouch.literal(judged.relation) }},
                {{ vouch.literal(vouch._meta(judged.node).get('headline')) }},
                count(case when state <> 'quarantined' then 1 end),
                count(case when state = 'at risk' then 1 end),
                {%- for condition, value in [
                    ("state <> 'quarantined'", 'amount'), ("state = 'verified'", 'amount'), ("state = 'at risk'", 'amount'),
                    ("state = 'at risk'", 'abs(amount)'), ("state = 'quarantined'", 'abs(amount)'),
                ] %}
                cast(coalesce(sum(case when {{ condition }} then {{ value }} end), 0) as decimal(38, 2)),
                {%- endfor %}
                count(case when amount is null then 1 end)
            from (
                select
                    case
                        when {{ vouch._any_broken(judged.rules | selectattr('action', 'eq', 'quarantine')) }} then 'quarantined'
                        when {{ vouch._any_broken(judged.rules | selectattr('action', 'eq', 'flag')) }} then 'at risk'
                        else 'verified'
                    end as state,
                    {{ amount }} as amount
                from {{ vouch._table(judged.table, 'vouch_model') }}
                {% if judged.superseded %}where {{ vouch._column(judged.superseded) }} is not true{% endif %}
                {% for id in vouch._ancestor_ids(judged.node) if id in judged_models %}
                    {% if judged_models[id].has_ledger and judged_models[id].amount == judged.amount %}
                union all
                select 'quarantined', {{ amount }} from {{ vouch._table(judged_models[id].table, 'vouch_model') }} where is_quarantined
                    {% endif %}
                {% endfor %}
            ) as vouch_states
        {% endfor %}
    {% endset %}
    {% do vouch._replace('quality', 'totals', query) %}
{% endmacro %}


{# What the report shows beside the last publication: each headline total, and the rows of each mart
   that was compared. They go into quality.measurements, which outlives the run. #}
{% macro _record_figures(reached, judged_models) %}
    {% set figures = [] %}
    {% for judged in judged_models.values() if judged.amount and vouch._meta(judged.node).get('headline') %}
        {% for figure in ['total_rows', 'at_risk_rows', 'total_amount', 'verified_amount', 'gross_at_risk'] %}
            {% set total %}
                select relation, '{{ figure }}' as row_key, {{ vouch._as_text(figure) }} as observed
                from {{ vouch._store('quality', 'totals') }}
                where relation = {{ vouch.literal(judged.relation) }}
            {% endset %}
            {% do figures.append(total) %}
        {% endfor %}
    {% endfor %}
    {% for check in reached if check.kind == 'rows_kept' and not check.dbt_status %}
        {% set size %}
            select {{ vouch.literal(check.relation) }} as relation, 'rows' as row_key, {{ vouch._as_text('count(*)') }} as observed
            from {{ vouch._new_rows_of(graph.nodes[check.unique_id]) }}
        {% endset %}
        {% do figures.append(size) %}
    {% endfor %}
    {% set query %}
        select {{ vouch.literal(invocation_id) }} as run_id, 'vouch_figures' as check_name, *
        from ({{ figures | join('union all') }}) as vouch_figures
    {% endset %}
    {% do vouch._append('quality', 'measurements', ['run_id', 'check_name', 'relation', 'row_key', 'observed'], query) if figures %}
{% endmacro %}


{# A row's amount, which is unknown if it is NaN or infinite. #}
{% macro _known_amount(model) -%}
    case when abs({{ vouch._column(model.amount) }}) < 1e30 then {{ vouch._column(model.amount) }} end
{%- endmacro %}
