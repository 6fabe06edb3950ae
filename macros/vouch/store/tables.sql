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
        {% do adapter.execute(statement) %}
    {% endfor %}
{% endmacro %}


{# By column name, so the table's columns may be in any order, and there may be more of them. #}
{% macro _append(schema, table, columns, query) %}
    {% do vouch._run([vouch._appending(schema, table, columns, query)]) %}
{% endmacro %}


{% macro _appending(schema, table, columns, query) %}
    insert into {{ vouch._store(schema, table) }} ({{ columns | join(', ') }})
    select {{ columns | join(', ') }} from ({{ query }}) as vouch_appended
{% endmacro %}


{# As _replace, for a query that reads the table itself. #}
{% macro _rewrite(schema, table, query) %}
    {% do vouch._run(vouch._rewriting(vouch._store(schema, table), query)) %}
{% endmacro %}


{% macro _is_stored(schema, table) %}
    {% set relation = vouch._store(schema, table) %}
    {% do return(adapter.get_relation(relation.database, relation.schema, table) is not none) %}
{% endmacro %}


{# Hooks are also compiled by commands that run nothing, such as `dbt compile`. #}
{% macro _is_running_nodes() %}
    {% do return(execute and flags.WHICH in ['build', 'run', 'test', 'seed', 'snapshot', 'retry']) %}
{% endmacro %}


{# The on-run-start hook: brings the tables to this version's format, and reads the waivers. #}
{% macro open_quality() %}
    {% if not execute %}
        {% do return('') %}
    {% endif %}
    {% do vouch._migrate() %}
    {% do return(vouch._as_hook(vouch._in_transaction(vouch._opening()))) %}
{% endmacro %}


{% macro _opening() %}
    {% do return(vouch._creating_schemas() + vouch._replacing(vouch._store('quarantine', 'waivers'), vouch._waivers_on_file())) %}
{% endmacro %}


{# PostgreSQL cuts a long name without an error, and the schemas would then be one. #}
{% macro _creating_schemas() %}
    {% set longest, statements = vouch._sql('longest_name') | int, [] %}
    {% do vouch._expect(vouch.schema_name('quarantine').encode() | length <= longest, 'open_quality',
        'the name ' ~ vouch.schema_name('quarantine') ~ ' is over the ' ~ longest ~ " bytes that the database takes. Shorten the target's schema.") %}
    {% for name in ['quality', 'quarantine'] %}
        {% do statements.append(vouch._creating_schema(vouch._store(name, none).without_identifier())) %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{# Where the engine allows it, a hook writes all or nothing, and the hooks of two runs take turns. #}
{% macro _beginning() %}
    {% do return([vouch._sql('begin', vouch.literal('vouch hooks ' ~ target.schema))] | select | list) %}
{% endmacro %}


{% macro _committing() %}
    {% do return([vouch._sql('commit')] | select | list) %}
{% endmacro %}


{% macro _in_transaction(statements) %}
    {% do return(vouch._beginning() + statements + vouch._committing()) %}
{% endmacro %}
