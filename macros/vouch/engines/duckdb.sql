{# `timestamp` has no zone. `utc` reads a date, a time or ISO text as UTC, whatever the session's
   zone, and takes the zoneless reading of the value second. `is_one_of` takes a value, a list, and
   the list as equalities.

   `all_finite` and `named_values` take a pattern for columns' names, and so need not ask the
   database while compiling. It must match the column vouch_anchor, so that it finds at least one.
   DuckDB refuses unpack() beside `not` or `is null`, so `all_finite` must be a column of its own.

   json_valid also takes NaN, Infinity and trailing commas, which JSON does not. #}
{% macro default__dialect() %}
    {% do return({
        'timestamp': 'timestamp',
        'try_number': 'try_cast({0} as {1})',
        'try_integer': 'try_cast({0} as bigint)',
        'is_one_of': '({0} in ({1}))',
        'is_float': "typeof({0}) in ('FLOAT', 'DOUBLE')",
        'is_finite': "(typeof({0}) not in ('FLOAT', 'DOUBLE') or coalesce(isfinite(try_cast({0} as double)), true))",
        'quantile': 'quantile_cont(cast({0} as double), {1})',
        'trim': "regexp_replace({0}, '^[\\s\\pZ]+|[\\s\\pZ]+$', '', 'g')",
        'is_json': """(json_valid({0}) and not regexp_matches(
            regexp_replace({0}, '\"([^\"\\\\]|\\\\.)*\"', '0', 'g'), '(?i)nan|inf|,\\s*[]}}]'))""",

        'now': "timezone('UTC', now())",
        'utc': """case
            when typeof({0}) = 'TIMESTAMP WITH TIME ZONE'
                or (typeof({0}) = 'VARCHAR' and regexp_matches(cast({0} as string), ':[0-9.]+ ?(Z|[+-][0-9:]+)$'))
                then timezone('UTC', cast({0} as timestamptz))
            else {1}
        end""",
        'from_zoned_text': "timezone('UTC', try_cast(regexp_replace({0}, '^(.{{16}})([Z+-])', '\\1:00\\2') as timestamptz))",
        'convert_zone': 'timezone({2}, timezone({1}, {0}))',
        'truncate': "cast(date_trunc('{1}', {0}) as timestamp)",
        'minutes_between': '((epoch_us({1}) - epoch_us({0})) / 60000000)',
        'each_period': "cast(unnest(generate_series(cast({0} as timestamp), cast({1} as timestamp), interval '{2}')) as {3})",

        'each_number': 'unnest(range({0}))',
        'hash_number': "cast('0x' || left(md5({0}), 8) as bigint)",
        'grouped': "format('{{:,.{1}f}}', round(cast({0} as double), {1}))",
        'listed': "string_agg({0}, ', ' order by {0})",
        'all_but': '{0}.* exclude ({1})',
        'labelled': 'struct_pack(label := {0}, id := {1})',
        'row_as_json': 'cast(to_json({0}) as string)',
        'first_cell': "coalesce(json_extract_string(to_json({0}), '$.*')[1], 'NULL')",
        'other_cells': """coalesce(array_to_string(
            list_transform(json_extract_string(to_json({0}), '$.*')[2:], lambda v: coalesce(v, 'NULL')), ', '), '')""",
        'all_finite': """least(unpack(case when typeof(columns({0})) in ('FLOAT', 'DOUBLE')
            then coalesce(isfinite(try_cast(columns({0}) as double)), true) else true end))""",
        'named_values': """concat_ws(', ', unpack(case when alias(columns({0})) <> 'vouch_anchor'
            then alias(columns({0})) || '=' || coalesce(cast(columns({0}) as string), 'NULL') end))""",
    }) %}
{% endmacro %}


{% macro default__quote_text(text) %}
    {% do return("'" ~ text.replace("'", "''") ~ "'") %}
{% endmacro %}


{# DuckDB runs regexp_full_match on every row, but regexp_extract once for each entry of a column's
   dictionary. That gives '' where nothing matches, so the empty text is asked about apart. #}
{% macro default__full_match(text, pattern) %}
    {% set whole = vouch.literal('\\A(?:' ~ pattern ~ ')\\z') %}
    {% do return('(regexp_extract(' ~ text ~ ', ' ~ whole ~ ') = ' ~ text ~ ' and (' ~ text ~ " <> '' or regexp_matches('', " ~ whole ~ ')))') %}
{% endmacro %}


{% macro default__describe(relation) %}
    select lower(column_name) as column_name, column_type, row_number() over () as column_position
    from (describe select * from {{ relation }}) as vouch_described
{% endmacro %}


{# One query gives those of every table, since each query costs dbt more than it costs DuckDB. #}
{% macro default__column_types(relation, schema, table) %}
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


{% macro default__in_steps(steps, query) %}
    with {% for name, step in steps.items() %}{{ name }} as materialized ({{ step }}){{ ',' if not loop.last }}{% endfor %}
    {{ query }}
{% endmacro %}


{% macro default__read_csv(path) %}
    {% do return('read_csv(' ~ vouch.literal(modules.re.sub('[*?[]', '[\\g<0>]', path)) ~ """, header = true, all_varchar = true,
        delim = ',', quote = '\"', escape = '\"', skip = 0, comment = '', hive_partitioning = false)""") %}
{% endmacro %}


{% macro default__replacing(relation, query) %}
    {% do return(['create or replace table ' ~ relation ~ ' as ' ~ query]) %}
{% endmacro %}


{% macro default__rewriting(relation, query) %}
    {% do return(vouch._replacing(relation, query)) %}
{% endmacro %}


{% macro default__as_hook(statements) %}
    {% do return(statements | join(';\n')) %}
{% endmacro %}
