{# Where the hooks write. The schema `quality` is fit to publish; `quarantine` holds raw text.
   Outside the default schema both take its name as a prefix, as dbt's custom schemas do. #}
{% macro schema_name(name) %}
    {% do return(name if target.schema == 'main' else target.schema ~ '_' ~ name) %}
{% endmacro %}


{% macro _store(schema, table) %}
    {% do return(api.Relation.create(target.get('database'), vouch.schema_name(schema), table, type='table')) %}
{% endmacro %}


{% macro _replace(schema, table, query) %}
    {% do vouch._run(vouch._replacing(vouch._store(schema, table), query)) %}
{% endmacro %}


{% macro _run(statements) %}
    {% for statement in statements %}
        {% do run_query(statement) %}
    {% endfor %}
{% endmacro %}


{% macro _append(schema, table, query) %}
    {% do run_query('insert into ' ~ vouch._store(schema, table) ~ ' ' ~ query) %}
{% endmacro %}


{# Hooks are also compiled by commands that run nothing, such as `dbt compile`. #}
{% macro _is_running_nodes() %}
    {% do return(execute and flags.WHICH in ['build', 'run', 'test', 'seed', 'snapshot', 'retry']) %}
{% endmacro %}


{# The on-run-start hook: makes sure of the append-only history, and reads the waivers. #}
{% macro open_quality() %}
    {% do return(vouch._as_hook(vouch._opening()) if execute else '') %}
{% endmacro %}


{% macro _opening() %}
    {% set timestamp, statements = vouch._sql('timestamp'), [] %}
    {% for schema in ['quality', 'quarantine'] %}
        {% do statements.append('create schema if not exists ' ~ vouch._store(schema, none).without_identifier()) %}
    {% endfor %}
    {% for table, columns in {
        'runs': 'run_id string, run_number bigint, run_at ' ~ timestamp ~ ', verdict string',
        'results': 'run_id string, run_at ' ~ timestamp ~ ', check_name string, relation string, tier string, status string, '
            ~ 'observed double, waived_findings bigint, owner string, reason string, action string',
        'measurements': 'run_id string, check_name string, relation string, row_key string, observed string',
    }.items() %}
        {% do statements.append('create table if not exists ' ~ vouch._store('quality', table) ~ ' (' ~ columns ~ ')') %}
    {% endfor %}
    {% do return(statements + vouch._replacing(vouch._store('quarantine', 'waivers'), vouch._waivers_on_file())) %}
{% endmacro %}
