{# What became of the rows: quality.violations and ledger, and the quarantine. #}

{% macro _record_violations(judged_models) %}
    {% set query %}
        {{ vouch._rows([], {
            'relation': 'string', 'row_key': 'string', 'check_name': 'string', 'reason': 'string',
            'action': 'string', 'amount': 'decimal(38, 2)',
        }) }}
        {% for judged in judged_models.values() %}
            {% for rule in judged.rules %}
                union all
                select
                    {{ vouch.literal(judged.relation) }},
                    {{ vouch._text(vouch._columns(judged.key)) }},
                    {{ vouch.literal(rule.name) }},
                    {{ vouch.literal(rule.reason) }},
                    '{{ rule.action }}',
                    cast({{ vouch._column(judged.amount) if judged.amount else 'null' }} as decimal(38, 2))
                from {{ judged.table }}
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
        {{ vouch._rows([], types) }}
        {% for judged in judged_models.values() if judged.has_ledger %}
            {% set origin = judged.origin %}
            {% set amount = vouch._column(judged.amount) if judged.amount else '0' %}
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
                            cast(coalesce(sum(case when state in ({{ states }}) then {{ value }} end), 0)
                                as {{ 'bigint' if value == '1' else 'decimal(38, 2)' }})
                        {%- endif %}
                    {%- endfor %}
                {%- endfor %}
            from (
                select
                    case
                        when is_quarantined then 'quarantined'
                        when {{ vouch._column(judged.superseded) if judged.superseded else 'false' }} then 'replaced'
                        else 'accepted'
                    end as state,
                    {{ amount }} as amount
                from {{ judged.table }}
                {% if origin %}
                    union all
                    select
                        case when {{ origin.current }} then 'current' else 'superseded' end,
                        {{ vouch.parse(origin.amount, 'money') if origin.amount else '0' }}
                    from {{ vouch._origin_table(judged) }}
                {% endif %}
            ) as vouch_states
        {% endfor %}
    {% endset %}
    {% do vouch._replace('quality', 'ledger', query) %}
{% endmacro %}


{# quarantine.records holds the rows set aside. A row that was set aside once and has since been
   accepted is in quarantine.released, if its model has a `resolution` column. #}
{% macro _record_quarantine(judged_models) %}
    {% for table in ['records', 'released'] %}
        {% set query %}
            {{ vouch._rows([], {
                'source_table': 'string', 'relation': 'string', 'row_key': 'string', 'reason': 'string',
                'raw_payload': 'string', 'source_file': 'string', 'source_line': 'bigint',
                'is_resolved': 'boolean', 'resolution': 'string',
            }) }}
            {% for judged in judged_models.values() if judged.has_ledger and (table == 'records' or judged.resolution) %}
                union all
                {{ vouch._quarantine_rows(judged, 'is_quarantined' if table == 'records'
                    else 'not is_quarantined and ' ~ vouch._column(judged.resolution) ~ ' is not null') }}
            {% endfor %}
        {% endset %}
        {% do vouch._replace('quarantine', table, query) %}
    {% endfor %}
{% endmacro %}


{% macro _quarantine_rows(judged, condition) %}
    {% set origin = judged.origin or {} %}
    {% set key = vouch._columns(judged.key, 'vouch_model') %}
    {% set resolution = vouch._column(judged.resolution, 'vouch_model') if judged.resolution else 'null' %}
    select
        {{ vouch.literal(origin.get('table_name', judged.relation)) }},
        {{ vouch.literal(judged.relation) }},
        {{ vouch._text(key) }},
        vouch_model.quality_issue_reason,
        case when {{ vouch._is_retained(judged) }} then
            {{ vouch._column(origin.payload, 'vouch_origin') if origin.get('payload') else vouch._sql('row_as_json', 'vouch_model') }}
        end,
        {{ vouch._column(origin.file, 'vouch_origin') if origin.get('file') else 'null' }},
        {{ vouch._column(origin.line, 'vouch_origin') if origin.get('line') else 'null' }},
        {{ resolution }} is not null,
        {{ resolution }}
    from {{ vouch._table(judged.table, 'vouch_model', condition) }}
    {% if origin %}
        left join {{ vouch._table(vouch._origin_table(judged), 'vouch_origin', origin.current) }}
            on {% for column in vouch._columns(judged.key, 'vouch_origin') %}
                {{ 'and' if not loop.first }} {{ column }} = {{ key[loop.index0] }}
            {% endfor %}
    {% endif %}
{% endmacro %}


{# Whether a row was loaded recently enough for its text to be kept. #}
{% macro _is_retained(judged) %}
    {% set days = var('vouch_payload_days', '') | string %}
    {% if not days %}
        {% do return('true') %}
    {% endif %}
    {% do vouch._expect(days.isdigit(), 'record_quality', 'the var vouch_payload_days must be a whole number.') %}
    {% do vouch._expect(judged.origin and judged.origin.loaded_at, 'record_quality',
        'vouch_payload_days needs the time of loading. Give ' ~ judged.relation ~ ' an origin with `loaded_at`.') %}
    {% do return(vouch._sql('minutes_between', vouch._utc(vouch._column(judged.origin.loaded_at, 'vouch_origin')), vouch.now())
        ~ ' < 1440 * ' ~ days) %}
{% endmacro %}


{% macro _origin_table(judged) %}
    {% for id in judged.node.depends_on.nodes if id.endswith('.' ~ judged.origin.source_name ~ '.' ~ judged.origin.table_name) %}
        {% do return(graph.sources[id].relation_name) %}
    {% endfor %}
{% endmacro %}


{# Rows in quarantine by run and reason. A row with two reasons counts under both. #}
{% macro _record_quarantine_trend() %}
    {% set query %}
        select runs.run_number, runs.run_at, results.relation, results.reason, cast(sum(results.observed) as bigint) as quarantined_rows
        from {{ vouch._store('quality', 'results') }} as results
        inner join {{ vouch._store('quality', 'runs') }} as runs on results.run_id = runs.run_id
        where results.action = 'quarantine' and results.observed is not null
        group by runs.run_number, runs.run_at, results.relation, results.reason
    {% endset %}
    {% do vouch._replace('quality', 'quarantine_trend', query) %}
{% endmacro %}
