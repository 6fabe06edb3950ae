{# What became of the rows: quality.violations and the ledger. #}

{% macro _record_violations(judged_models) %}
    {% set query %}
        {{ vouch._rows([], {
            'relation': 'string', 'row_key': 'string', 'check_name': 'string', 'reason': 'string',
            'action': 'string', 'amount': 'decimal(38, 2)',
        }) }}
        {% for judged in judged_models.values() %}
            {% set is_key_restricted = judged.key | map('trim', '"`') | map('lower') | select('in', vouch._restricted_names()) | list %}
            {% for rule in judged.rules %}
                union all
                select
                    {{ vouch.literal(judged.relation) }},
                    {{ "'(restricted)'" if is_key_restricted else vouch._text(vouch._columns(judged.key)) }},
                    {{ vouch.literal(rule.name) }},
                    {{ vouch.literal(rule.reason) }},
                    '{{ rule.action }}',
                    cast({{ vouch._known_amount(judged) if judged.amount else 'null' }} as decimal(38, 2))
                from {{ vouch._table(judged.table, 'vouch_model') }}
                where {{ rule.flag }}
            {% endfor %}
        {% endfor %}
    {% endset %}
    {% do vouch._replace('quality', 'violations', query) %}
{% endmacro %}


{# With an origin, what was received is counted there, and not from the model that it must match. #}
{% macro _record_ledger(judged_models) %}
    {% set query %}
        {% set types = {'source_table': 'string', 'relation': 'string'} %}
        {% for unit, type in [('rows', 'bigint'), ('amount', 'decimal(38, 2)')] %}
            {% for state in ['received', 'accepted', 'quarantined', 'superseded'] %}
                {% do types.update({state ~ '_' ~ unit: type}) %}
            {% endfor %}
        {% endfor %}
        {{ vouch._rows([], dict(types, deletions='bigint')) }}
        {% for judged in judged_models.values() if judged.has_ledger %}
            {% set origin = judged.origin %}
            {% set amount = vouch._known_amount(judged) if judged.amount else '0' %}
            union all
            select
                {{ vouch.literal(origin.table_name if origin else judged.relation) }},
                {{ vouch.literal(judged.relation) }}
                {%- for value in ['1', 'amount'] %}
                    {%- for states in ["'current', 'superseded'" if origin else "'accepted', 'quarantined', 'replaced'",
                        "'accepted'", "'quarantined'", "'superseded', 'replaced'"] %},
                        {% if value == 'amount' and not judged.amount -%}
                            null
                        {%- else -%}
                            cast(coalesce(sum(case when state in ({{ states }}) then {{ '1' if value == '1' else 'cast(amount as decimal(38, 2))' }} end), 0)
                                as {{ 'bigint' if value == '1' else 'decimal(38, 2)' }})
                        {%- endif %}
                    {%- endfor %}
                {%- endfor %},
                count(case when is_deletion then 1 end)
            from (
                select
                    case
                        when is_quarantined then 'quarantined'
                        when {{ vouch._column(judged.superseded) if judged.superseded else 'false' }} then 'replaced'
                        else 'accepted'
                    end as state,
                    {{ amount }} as amount,
                    false as is_deletion
                from {{ vouch._table(judged.table, 'vouch_model') }}
                {% if origin %}
                    union all
                    select
                        case when {{ origin.current }} then 'current' else 'superseded' end,
                        {{ vouch.parse(origin.amount, origin.amount_type) if origin.amount else '0' }},
                        {{ origin.deleted }}
                    from {{ vouch._origin_table(judged) }}
                {% endif %}
            ) as vouch_states
        {% endfor %}
    {% endset %}
    {% do vouch._replace('quality', 'ledger', query) %}
{% endmacro %}
