{# Where the engines differ for the hooks and the comparison.

   `max_by` gives the {0} with the largest {1}, and of several the last in byte order. It passes over NULL.
   `begin` takes the name of a lock. It and `commit` are empty where a hook has no transaction. PostgreSQL
   has no statistics of a query's steps, and would compile them and join them row by row.
   `float_as_text` writes a float as DuckDB does, so that a finding has one text on every engine. #}
{% macro _pending_dialect() %}
    {% set cell = """regexp_replace(coalesce(value, 'NULL'), '^([0-9]{{4}}-[0-9][0-9]-[0-9][0-9])T', '\\1 ')""" %}
    {% set cells = 'json_each_text(to_json({0}.*)) with ordinality' %}
    {% do return({
        'duckdb': {
            'max_by': 'max_by({0}, struct_pack(rank := {1}, value := {0}))',
            'float_as_text': 'cast({0} as varchar)',
            'begin': '',
            'commit': '',
        },
        'spark': {
            'max_by': "max_by({0}, case when {0} is not null then named_struct('rank', {1}, 'value', {0}) end)",
            'float_as_text': 'cast({0} as string)',
            'begin': '',
            'commit': '',
        },
        'postgres': {
            'max_by': '(array_agg({0} order by {1} desc, {0} collate "C" desc) filter (where {0} is not null))[1]',
            'float_as_text': """lower(replace(regexp_replace(cast({0} as text), '^-?[0-9]+$', '\\&.0'), 'inity', ''))""",
            'grouped': """to_char(
                round(cast(cast({0} as double precision) as numeric), {1}),
                'FM' || repeat('999,', 12) || '990' || left('.00', {1} + least({1}, 1))
            )""",
            'first_cell': '(select %s from %s where ordinality = 1)' | format(cell, cells),
            'other_cells': "(select coalesce(string_agg(%s, ', ' order by ordinality), '') from %s where ordinality > 1)" | format(cell, cells),
            'begin': 'begin; set local jit = off; set local enable_nestloop = off; select pg_advisory_xact_lock(hashtext({0}))',
            'commit': 'commit',
        },
    }.get(adapter.type(), {})) %}
{% endmacro %}


{# The statement that makes a schema, unless it exists. #}
{% macro _creating_schema(schema) %}
    {% do return(adapter.dispatch('creating_schema', 'vouch')(schema)) %}
{% endmacro %}


{% macro default__creating_schema(schema) %}
    create schema if not exists {{ schema }}
{% endmacro %}


{# `if not exists` needs the right to create schemas, even where an administrator has made this one. #}
{% macro postgres__creating_schema(schema) %}
    {% set name = schema.include(database=false) | string %}
    {% set block %}
        begin
            if to_regnamespace({{ vouch.literal(name) }}) is null then create schema {{ name }}; end if;
        end
    {% endset %}
    do {{ vouch.literal(block) }}
{% endmacro %}
