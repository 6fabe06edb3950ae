{# The format of the quality tables. A change to a table that outlives a run is a new entry in
   _migrations. Each can be run twice, since the version is stamped after it. #}

{% macro _migrations() %}
    {% do return([vouch._create_history, vouch._add_state]) %}
{% endmacro %}


{% macro _create_history() %}
    {% set text, timestamp = vouch._type('string'), vouch._type('timestamp') %}
    {% set runs %}
        create table if not exists {{ vouch._store('quality', 'runs') }} (
            run_id {{ text }}, run_number bigint, run_at {{ timestamp }}, verdict {{ text }}
        )
    {% endset %}
    {% set results %}
        create table if not exists {{ vouch._store('quality', 'results') }} (
            run_id {{ text }}, run_at {{ timestamp }}, check_name {{ text }}, relation {{ text }}, tier {{ text }}, status {{ text }},
            observed {{ vouch._type('double') }}, waived_findings bigint, owner {{ text }}, reason {{ text }}, action {{ text }}
        )
    {% endset %}
    {% set measurements %}
        create table if not exists {{ vouch._store('quality', 'measurements') }} (
            run_id {{ text }}, check_name {{ text }}, relation {{ text }}, row_key {{ text }}, observed {{ text }}
        )
    {% endset %}
    {% do return([runs, results, measurements]) %}
{% endmacro %}


{% macro _add_state() %}
    {% set query %}
        select
            check_name, relation, {{ vouch._as_text('null') }} as unique_id, run_id, run_at, status, tier, observed, waived_findings,
            false as is_outdated,
            {{ vouch._verdict_of_result() }} as verdict
        from (
            select results.*, row_number() over (partition by check_name, relation order by runs.run_number desc) as age
            from {{ vouch._store('quality', 'results') }} as results
            inner join {{ vouch._store('quality', 'runs') }} as runs on results.run_id = runs.run_id
        ) as vouch_results
        where age = 1
    {% endset %}
    {% set ever_quarantined = vouch._rows([], {
        'source_table': 'string', 'relation': 'string', 'row_key': 'string', 'reason': 'string', 'raw_payload': 'string',
        'source_file': 'string', 'source_line': 'bigint', 'is_quarantined': 'boolean',
    }) %}
    {% do return(vouch._replacing(vouch._store('quality', 'latest_results'), query)
        + vouch._replacing(vouch._store('quarantine', 'ever_quarantined'), ever_quarantined)) %}
{% endmacro %}


{# The statements that bring tables of this version up to date. #}
{% macro _migrations_after(version) %}
    {% set statements = [] %}
    {% for migration in vouch._migrations()[version:] %}
        {% do statements.extend(migration()) %}
        {% do statements.extend(vouch._replacing(vouch._store('quality', 'format'), 'select ' ~ (version + loop.index) ~ ' as version')) %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{# The version of the stored tables, read once in a run. Version 1 has no stamp, and so reads as 0. #}
{% macro _stored_format() %}
    {% if 'vouch_format' not in graph %}
        {% set stamp = vouch._is_stored('quality', 'format') and run_query('select version from ' ~ vouch._store('quality', 'format')) %}
        {% do graph.update(vouch_format=stamp.rows[0][0] | int if stamp else 0) %}
    {% endif %}
    {% do vouch._expect(graph.vouch_format <= vouch._migrations() | length, 'open_quality',
        'the quality tables have format version ' ~ graph.vouch_format ~ ', and this package reads up to '
        ~ vouch._migrations() | length ~ '. Upgrade the package, and run `dbt deps`.') %}
    {% do return(graph.vouch_format) %}
{% endmacro %}


{% macro _migrate() %}
    {% set statements = vouch._migrations_after(vouch._stored_format()) %}
    {% if statements and vouch._is_running_nodes() %}
        {% do vouch._run(vouch._in_transaction(vouch._creating_schemas() + statements)) %}
        {% do graph.update(vouch_format=vouch._migrations() | length) %}
    {% endif %}
{% endmacro %}
