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
    {% do vouch._record_repairs(judged_models) %}
{% endmacro %}


{# Where a later delivery replaces rows, the model no longer holds the one that was set aside. So
   quarantine.ever_quarantined keeps it from run to run. It is released once its source has replaced
   it, and the same text is no longer in quarantine. #}
{% macro _record_repairs(judged_models) %}
    {% set ever, records = vouch._store('quarantine', 'ever_quarantined'), vouch._store('quarantine', 'records') %}
    {% set columns = ['source_table', 'relation', 'row_key', 'reason', 'raw_payload', 'source_file', 'source_line'] %}
    {% set known %}
        select {{ columns | join(', ') }}, true as is_quarantined from {{ records }}
        union all
        select {{ columns | join(', ') }}, false from {{ ever }} as ever
        where not exists (
            select 1 from {{ records }} as records where ever.relation = records.relation and ever.row_key = records.row_key
        ) and not exists (
            select 1 from {{ records }} as records
            where ever.relation = records.relation and ever.reason = records.reason
                and coalesce(ever.raw_payload, '') = coalesce(records.raw_payload, '')
        )
    {% endset %}
    {% set with_rows = run_query('select distinct relation from (' ~ known ~ ') as known').columns[0].values() %}
    {% set query %}
        select * from {{ ever }} where false
        {% for judged in judged_models.values() if judged.relation in with_rows
            and judged.origin and judged.origin.current != 'true' and not judged.resolution %}
        union all
        select
            known.source_table, known.relation, known.row_key, known.reason,
            case when {{ vouch._is_retained(judged) }} then known.raw_payload end,
            known.source_file, known.source_line, known.is_quarantined or {{ judged.origin.current }}
        from ({{ known }}) as known
        -- This drops a row whose delivery was withdrawn.
        inner join {{ vouch._origin_table(judged) }} as vouch_origin
            on known.row_key = {{ vouch._text(vouch._columns(judged.key, 'vouch_origin')) }}
        where known.relation = {{ vouch.literal(judged.relation) }}
        {% endfor %}
    {% endset %}
    {% set released %}
        select *, true as is_resolved, 'Repaired or removed by a later delivery' as resolution from {{ ever }} where not is_quarantined
    {% endset %}
    {% if with_rows %}
        {% do vouch._rewrite('quarantine', 'ever_quarantined', query) %}
        {% do vouch._append('quarantine', 'released', columns + ['is_resolved', 'resolution'], released) %}
    {% endif %}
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
