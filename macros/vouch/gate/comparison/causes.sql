{# One cause gives one finding.

   Findings are ordered from causes to symptoms, and from the sources to the marts. A later one is an
   echo of an earlier one when their models share a source, and rows were lost, or it is about the
   same column, or it only sums up what the rows show. An echo warns. Its cause names it, and takes
   over its fingerprint, so that a waiver of the cause accepts exactly these differences. #}
{% macro _causes_and_echoes() %}
    with vouch_ordered as (
        select
            found.*,
            lineage.sql_note,
            row_number() over (
                order by
                    case
                        when found.column_name = 'quarantine' and found.question = 'rules_steady' then 1
                        when found.question = 'rows_kept' then 2
                        when found.question = 'values_kept' then 3
                        when found.question = 'new_rows_alike' then 4
                        when found.question = 'time_moves_on' then 5
                        when found.question = 'rules_steady' then 6
                        else 7
                    end,
                    lineage.depth,
                    {{ vouch._sql('in_byte_order', 'found.relation') }},
                    {{ vouch._sql('in_byte_order', 'found.finding_key') }},
                    {{ vouch._sql('in_byte_order', 'found.finding') }}
            ) as position,
            found.question = 'rows_kept' or (found.question = 'rules_steady' and found.column_name = 'quarantine') as has_lost_rows
        from vouch_found as found
        inner join vouch_lineage as lineage on found.relation = lineage.relation
    ),

    vouch_explanations as (
        select distinct cause.position as cause, echo.position as echo
        from vouch_ordered as cause
        inner join vouch_ordered as echo on cause.position < echo.position
        inner join vouch_ancestors as ours on cause.relation = ours.relation and ours.is_source
        inner join vouch_ancestors as theirs on echo.relation = theirs.relation and ours.ancestor = theirs.ancestor
        where (
            cause.relation <> echo.relation or cause.question <> echo.question
            or cause.question = 'values_kept' and cause.column_name = echo.column_name
        ) and (
            cause.has_lost_rows
            or echo.question in ('time_moves_on', 'rules_steady', 'closed_months_kept')
            or right('_' || echo.column_name, length(cause.column_name) + 1) = '_' || cause.column_name
            or right('_' || cause.column_name, length(echo.column_name) + 1) = '_' || echo.column_name
        )
    ),

    vouch_echoes as (
        select echo, min(cause) as cause
        from vouch_explanations
        where cause not in (select echo from vouch_explanations)
        group by echo
    ),

    vouch_absorbed as (
        select
            echoes.cause,
            {{ vouch._sql('listed', "found.relation || ' (' || found.finding_key || ')'") }} as places,
            sum(found.digest + {{ vouch._sql('hash_number', 'found.finding') }}) as digest
        from vouch_echoes as echoes
        inner join vouch_ordered as found on echoes.echo = found.position
        group by echoes.cause
    )

    select
        found.relation,
        found.question,
        found.finding || '.'
            || coalesce(' ' || found.sql_note, '')
            || coalesce(' It follows from the finding on ' || cause.relation || '.', '')
            || coalesce(' It also shows in ' || absorbed.places || '.', '')
            || case when found.digest + coalesce(absorbed.digest, 0) = 0 then ''
                else ' #' || {{ vouch._as_text('cast((found.digest + coalesce(absorbed.digest, 0)) % 1000000007 as bigint)') }} end as observed,
        case when echoes.echo is null then 'pause' else 'go' end as tier
    from vouch_ordered as found
    left join vouch_echoes as echoes on found.position = echoes.echo
    left join vouch_ordered as cause on echoes.cause = cause.position
    left join vouch_absorbed as absorbed on found.position = absorbed.cause
{% endmacro %}


{# Each model's depth in the graph, its sources, and whose SQL changed since the last publication. #}
{% macro _lineage_steps(nodes) %}
    {% set ancestors = [] %}
    {% for node in nodes %}
        {% set relation = vouch._relation_name(node) %}
        {% for id in [node.unique_id] + vouch._ancestor_ids(node) %}
            {% set model = graph.nodes[id] if id.startswith('model.') else none %}
            {% do ancestors.append({
                'relation': relation,
                'ancestor': model.name if model else id,
                'checksum': model.checksum.checksum if model else none,
                'is_source': not (model and model.depends_on.nodes),
            }) %}
        {% endfor %}
    {% endfor %}
    {% set published = vouch._store('baseline', 'vouch_models') %}
    {% set lineage %}
        select
            ancestors.relation,
            count(*) as depth,
            'The SQL of ' || nullif({{ vouch._sql('listed', 'case when ancestors.checksum <> published.checksum then ancestor end') }}, '')
                || ' changed since the last publication.' as sql_note
        from vouch_ancestors as ancestors
        left join (
            {{ 'select * from ' ~ published if vouch._column_types(published, published.schema, published.identifier)
                else vouch._rows([], {'relation': 'string', 'checksum': 'string'}) }}
        ) as published on ancestors.ancestor = published.relation
        group by ancestors.relation
    {% endset %}
    {% do return({
        'vouch_ancestors': vouch._rows(ancestors, {'relation': 'string', 'ancestor': 'string', 'checksum': 'string', 'is_source': 'boolean'}),
        'vouch_lineage': lineage,
    }) %}
{% endmacro %}
