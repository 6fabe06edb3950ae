{# DuckDB. docs/engines.md says what each entry and macro must do.

   `all_finite` and `named_values` pick columns by a pattern, which always matches vouch_anchor, so
   that it finds at least one. DuckDB refuses unpack() beside `not` or `is null`, so `all_finite`
   must be a column of its own, which `all_but` drops again.

   json_valid also takes NaN, Infinity and trailing commas, which JSON does not. #}
{% macro duckdb__dialect() %}
    {% do return({
        'string': 'varchar',
        'double': 'double',
        'exact': 'decimal(38, 10)',
        'timestamp': 'timestamp',
        'instant': 'timestamp with time zone',
        'letter_case': '',
        'longest_name': '255',

        'try_cast': 'try_cast({0} as {1})',
        'try_time': 'try_cast({0} as {1})',
        'try_number': 'try_cast({0} as {1})',
        'try_integer': 'try_cast({0} as bigint)',
        'is_float': "typeof({0}) in ('FLOAT', 'DOUBLE')",
        'is_finite': "(typeof({0}) not in ('FLOAT', 'DOUBLE') or coalesce(isfinite(try_cast({0} as double)), true))",
        'is_finite_float': 'isfinite({0})',
        'is_finite_decimal': '',
        'is_one_of': '{0} in ({1})',
        'same': '{0} is not distinct from {1}',
        'round': 'round({0}, {1})',
        'quantile': 'quantile_cont(cast({0} as double), {1})',
        'only_value': 'max({0})',
        'max_by': 'max_by({0}, struct_pack(rank := {1}, value := {0}))',

        'float_as_text': 'cast({0} as varchar)',
        'in_byte_order': '{0}',
        'plain_text': "lower(regexp_replace({0}, '^[\\s\\pZ]+|[\\s\\pZ]+$', '', 'g'))",
        'is_json': """(json_valid({0})
            and not regexp_matches(regexp_replace({0}, '\"([^\"\\\\]|\\\\.)*\"', '0', 'g'), '(?i)nan|inf|,\\s*[]}}]'))""",
        'json_text': 'json_extract_string({0}, {1})',
        'list_as_json': 'cast(to_json({0}) as varchar)',
        'list_length': 'len({0})',
        'length': """case
            when typeof({0}) like '%]' then json_array_length(to_json({0}))
            else length(cast({0} as varchar))
        end""",
        'any_element': 'coalesce(list_bool_or(list_transform({0}, lambda vouch_element: {1})), false)',

        'now': "timezone('UTC', now())",
        'from_instant': "timezone('UTC', cast({0} as timestamptz))",
        'to_instant': "timezone('UTC', {0})",
        'has_zone': """typeof({0}) = 'TIMESTAMP WITH TIME ZONE'
            or (typeof({0}) = 'VARCHAR' and regexp_matches(cast({0} as varchar), ':[0-9.]+ ?(Z|[+-][0-9:]+)$'))""",
        'zoneless': 'cast({0} as timestamp)',
        'from_zoned_text': "timezone('UTC', try_cast(regexp_replace({0}, '^(.{{16}})([Z+-])', '\\1:00\\2') as timestamptz))",
        'is_finite_time': 'isfinite({0})',
        'convert_zone': 'timezone({2}, timezone({1}, {0}))',
        'truncate': "cast(date_trunc('{1}', {0}) as timestamp)",
        'weekday': 'extract(isodow from {0})',
        'minutes_between': '((epoch_us({1}) - epoch_us({0})) / 60000000)',
        'each_period': "cast(unnest(generate_series(cast({0} as timestamp), cast({1} as timestamp), interval '{2}')) as {3})",

        'each_number': 'unnest(range({0}))',
        'hash_number': "cast('0x' || left(md5({0}), 8) as bigint)",
        'grouped': "format('{{:,.{1}f}}', round(cast({0} as double), {1}))",
        'listed': "string_agg({0}, ', ' order by {0})",
        'first_cell': "coalesce(json_extract_string(to_json({0}), '$.*')[1], 'NULL')",
        'other_cells': """coalesce(array_to_string(
            list_transform(json_extract_string(to_json({0}), '$.*')[2:], lambda v: coalesce(v, 'NULL')), ', '), '')""",

        'row_id': 'rowid',
        'row_as_json': 'cast(to_json({0}) as varchar)',
        'all_but': '{0}.* exclude ({1})',
        'all_finite': """least(unpack(case
            when typeof(columns({0})) in ('FLOAT', 'DOUBLE') then coalesce(isfinite(try_cast(columns({0}) as double)), true)
            else true
        end))""",
        'named_values': """concat_ws(', ', unpack(case
            when alias(columns({0})) <> 'vouch_anchor'
            then alias(columns({0})) || '=' || coalesce(cast(columns({0}) as varchar), 'NULL')
        end))""",
        'joins_for_exists': '',
        'has_anti_join': 'yes',
        'except_is_quick': 'yes',

        'begin': '',
        'commit': '',
    }) %}
{% endmacro %}


{% macro duckdb__quote_text(text) %}
    {% do return("'" ~ text.replace("'", "''") ~ "'") %}
{% endmacro %}


{# DuckDB runs regexp_full_match on every row, but regexp_extract once for each entry of a column's
   dictionary. That gives '' where nothing matches, so the empty text is asked about apart. #}
{% macro duckdb__full_match(text, pattern) %}
    {% set whole = vouch.literal('\\A(?:' ~ pattern ~ ')\\z') %}
    {% set matches %}
        (regexp_extract({{ text }}, {{ whole }}) = {{ text }}
        and ({{ text }} <> '' or regexp_matches('', {{ whole }})))
    {% endset %}
    {% do return(matches | trim) %}
{% endmacro %}


{% macro duckdb__describe(relation) %}
    select
        lower(column_name) as column_name,
        column_type,
        row_number() over () as column_position
    from (describe select * from {{ relation }}) as described
{% endmacro %}


{% macro duckdb__type_name(type) %}
    {% do return('typeof(cast(null as ' ~ type ~ '))') %}
{% endmacro %}


{# One query gives those of every table, since each query costs dbt more than it costs DuckDB. #}
{% macro duckdb__column_types(relation, schema, table) %}
    {% if 'vouch_column_types' not in graph %}
        {% set query %}
            select cast(json_group_object(name, columns) as string)
            from (
                select lower(schema_name || '.' || table_name) as name, list([column_name, data_type] order by column_index) as columns
                from duckdb_columns()
                where not internal
                group by 1
            )
        {% endset %}
        {% do graph.update(vouch_column_types=fromjson(run_query(query).rows[0][0])) %}
    {% endif %}
    {% do return(graph.vouch_column_types.get((schema ~ '.' ~ table) | lower, [])) %}
{% endmacro %}


{# One pass of DuckDB 2's optimizer takes longer than all the rest of the comparison once there are
   dozens of models. It is turned off, unless the profile has its own say in that. #}
{% macro duckdb__in_steps(steps, query) %}
    {% set may_turn_off %}
        select name from duckdb_optimizers()
        where name = 'projection_pullup' and current_setting('disabled_optimizers') = '' and not current_setting('lock_configuration')
    {% endset %}
    {% do vouch._run(["set disabled_optimizers = 'projection_pullup'"] if run_query(may_turn_off).rows else []) %}
    with {% for name, step in steps.items() %}{{ name }} as materialized ({{ step }}){{ ',' if not loop.last }}{% endfor %}
    {{ query }}
{% endmacro %}


{% macro duckdb__creating_schema(schema) %}
    create schema if not exists {{ schema }}
{% endmacro %}


{% macro duckdb__replacing(relation, query) %}
    {% do return(['create or replace table ' ~ relation ~ ' as ' ~ query]) %}
{% endmacro %}


{% macro duckdb__rewriting(relation, query) %}
    {% do return(vouch._replacing(relation, query)) %}
{% endmacro %}


{% macro duckdb__updating(relation, columns, query) %}
    {% do return([vouch._update_by_row_id(relation, columns, query)]) %}
{% endmacro %}


{% macro duckdb__as_hook(statements) %}
    {% do return(statements | join(';\n')) %}
{% endmacro %}
