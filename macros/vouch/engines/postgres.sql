{# PostgreSQL 14 and later. docs/engines.md says what each entry and macro must do.

   It has no try_cast, so a pattern decides first whether a cast can succeed. Its `numeric` holds NaN
   and infinity, which have no scale. It cannot join by hash on `is not distinct from`, but it can on
   arrays, in which NULL equals NULL. It plans an `exists` in a select list as a scan for each row, and
   works `now` out for each row unless it is a subquery.

   `is_json` turns each string into chr(1) and each other value into chr(2), and then folds lists
   and objects into chr(2) until nothing changes. JSON ends as one character.

   `all_finite` reads names that may not be columns. Those that the row lacks are found in the
   query around it, as NULL.

   The planner has no statistics of a hook's steps, and would compile them and join them row by row,
   which `begin` forbids. #}
{% macro postgres__dialect() %}
    {% do vouch._refuse_engine() if adapter.type() == 'redshift' %}
    {% set space = '[\\t\\n\\f\\r \\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]' %}
    {% set not_finite = "('NaN', 'Infinity', '-Infinity')" %}
    {% set real_day = '^(?!0000)([0-9]{{4}}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)'
        ~ '|([0-9]{{2}}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29)' %}
    {% set cell = """regexp_replace(coalesce(value, 'NULL'), '^([0-9]{{4}}-[0-9][0-9]-[0-9][0-9])T', '\\1 ')""" %}
    {% set cells = 'json_each_text(to_json({0}.*)) with ordinality' %}
    {% do return({
        'string': 'text',
        'double': 'double precision',
        'exact': 'numeric',
        'timestamp': 'timestamp',
        'instant': 'timestamp with time zone',
        'letter_case': 'lower',
        'longest_name': '63',

        'try_cast': 'cast({0} as {1})',
        'try_time': "case when {0} ~ '" ~ real_day ~ "' then cast({0} as {1}) end",
        'try_number': """case
            when cast({0} as text) ~ '^ *[+-]?([0-9]{{1,99}}([.][0-9]{{0,99}})?|[.][0-9]{{1,99}})([eE][+-]?1?[0-9]{{1,2}})? *$'
            then cast(cast({0} as text) as {1})
        end""",
        'try_integer': """case
            when cast({0} as numeric) between -9223372036854775808 and 9223372036854775807 then cast(cast({0} as numeric) as bigint)
        end""",
        'is_float': "pg_typeof({0}) in ('real', 'double precision')",
        'is_finite': "(pg_typeof({0}) in ('real', 'double precision', 'numeric') and cast({0} as text) in " ~ not_finite ~ ') is not true',
        'is_finite_float': '{0} not in ' ~ not_finite,
        'is_finite_decimal': '(scale({0}) is not null or {0} is null)',
        'is_one_of': '{0} in ({1})',
        'same': 'array[{0}] = array[{1}]',
        'round': 'trim_scale(round(cast({0} as numeric), {1}))',
        'quantile': 'percentile_cont({1}) within group (order by cast({0} as double precision))',
        'only_value': '(array_agg({0}) filter (where {0} is not null))[1]',
        'max_by': '(array_agg({0} order by {1} desc, {0} collate "C" desc) filter (where {0} is not null))[1]',

        'float_as_text': """lower(replace(regexp_replace(cast({0} as text), '^-?[0-9]+$', '\\&.0'), 'inity', ''))""",
        'grouped': """to_char(
            round(cast(cast({0} as double precision) as numeric), {1}),
            'FM' || repeat('999,', 12) || '990' || left('.00', {1} + least({1}, 1))
        )""",
        'in_byte_order': '{0} collate "C"',
        'plain_text': "lower(regexp_replace({0}, '^" ~ space ~ '+|' ~ space ~ "+$', '', 'g') collate \"und-x-icu\")",
        'is_json': """(
            with recursive folded (rest) as (
                select translate(
                    regexp_replace(
                        regexp_replace({0}, '\"([^\"\\\\\\u0001-\\u001f]|\\\\[\"\\\\/bfnrt]|\\\\u[0-9a-fA-F]{{4}})*\"', chr(1), 'g'),
                        'true|false|null|-?(0|[1-9][0-9]*)([.][0-9]+)?([eE][+-]?[0-9]+)?', chr(2), 'g'
                    ),
                    e' \\t\\n\\r', ''
                )
                where {0} !~ '[\\u0001\\u0002]'
                union
                select regexp_replace(
                    rest, '\\[([\\u0001\\u0002](,[\\u0001\\u0002])*)?]|[{{](\\u0001:[\\u0001\\u0002](,\\u0001:[\\u0001\\u0002])*)?}}', chr(2), 'g'
                )
                from folded
            )
            select count(*) > 0 from folded where rest in (chr(1), chr(2))
        )""",
        'json_text': '(cast({0} as json) #>> {2})',
        'list_as_json': 'cast(to_json({0}) as text)',
        'list_length': 'case when {0} is not null then coalesce(array_length({0}, 1), 0) end',
        'length': """case
            when cast(pg_typeof({0}) as text) like '%]' then jsonb_array_length(to_jsonb({0}))
            else length(cast({0} as text))
        end""",
        'any_element': 'exists (select 1 from (select unnest({0}) as vouch_element) as elements where {1})',

        'now': "(select timezone('UTC', now()))",
        'from_instant': "timezone('UTC', cast({0} as timestamptz))",
        'to_instant': "timezone('UTC', {0})",
        'has_zone': """pg_typeof({0}) = cast('timestamptz' as regtype)
            or (pg_typeof({0}) in ('text', 'varchar') and cast({0} as text) ~ ':[0-9.]+ ?(Z|[+-][0-9:]+)$')""",
        'zoneless': 'cast({0} as timestamp)',
        'from_zoned_text': "case when {0} ~ '" ~ real_day ~ "' then timezone('UTC', cast({0} as timestamptz)) end",
        'is_finite_time': 'isfinite({0})',
        'convert_zone': 'timezone({2}, timezone({1}, {0}))',
        'truncate': "date_trunc('{1}', cast({0} as timestamp))",
        'weekday': 'extract(isodow from {0})',
        'minutes_between': '(cast(extract(epoch from {1}) - extract(epoch from {0}) as double precision) / 60)',
        'each_period': "cast(generate_series(cast({0} as timestamp), cast({1} as timestamp), interval '{2}') as {3})",

        'each_number': 'generate_series(1, {0})',
        'hash_number': "cast(cast('x' || left(md5({0}), 8) as bit(32)) as bigint)",
        'listed': "string_agg({0}, ', ' order by {0} collate \"C\")",

        'row_id': 'ctid',
        'row_as_json': 'cast(to_json({0}.*) as text)',
        'first_cell': '(select %s from %s where ordinality = 1)' | format(cell, cells),
        'other_cells': "(select coalesce(string_agg(%s, ', ' order by ordinality), '') from %s where ordinality > 1)" | format(cell, cells),
        'all_but': '',
        'all_finite': """(
            select (
                select {1}
                from (select vouch_row.*) as present
            )
            from (select {2}) as absent
        )""",
        'named_values': """(
            select coalesce(string_agg(key || '=' || coalesce(value, 'NULL'), ', '), '')
            from json_each_text(to_json(vouch_row.*))
            where key ~ {0}
        )""",
        'joins_for_exists': 'yes',
        'has_anti_join': '',
        'except_is_quick': '',

        'begin': 'begin; set local jit = off; set local enable_nestloop = off; select pg_advisory_xact_lock(hashtext({0}))',
        'commit': 'commit',
    }) %}
{% endmacro %}


{% macro postgres__quote_text(text) %}
    {% do return("'" ~ text.replace("'", "''") ~ "'") %}
{% endmacro %}


{# RE2's syntax as PostgreSQL's. ICU's collation tells letters and their case in any database. #}
{% macro postgres__full_match(text, pattern) %}
    {% set flags = (modules.re.findall('^[(][?]([imsU]+)[)]', pattern) or [''])[0] %}
    {% set plain = {
        '.': '.' if 's' in flags else '[^\\n]',
        '\\z': '\\Z',
        '\\b': '(?:(?<=W)(?!W)|(?<!W)(?=W))'.replace('W', '[0-9A-Za-z_]'),
        '\\B': '(?:(?<=W)(?=W)|(?<!W)(?!W))'.replace('W', '[0-9A-Za-z_]'),
    } %}
    {% set escape = '\\\\[pPx][{][^}]*[}]|\\\\[pP].|\\\\x..|\\\\.' %}
    {% set token = '(?s)\\\\Q.*?(?:\\\\E|$)|' ~ escape ~ '|\\[\\^?\\]?(?:\\[:\\^?[a-z]+:\\]|\\\\.|[^]])*\\]'
        ~ '|[(][?]P?<\\w+>|[(][?][a-zA-Z-]+[:)]|[^[\\\\(.]+|.' %}
    {% set parts = [] %}
    {% for part in modules.re.findall(token, pattern.removeprefix('(?' ~ flags ~ ')')) %}
        {% if part in plain %}
            {% do parts.append(plain[part]) %}
        {% elif part.startswith('\\Q') %}
            {% do parts.append(modules.re.escape(part[2:].removesuffix('\\E'))) %}
        {% elif part.startswith('(?') %}
            {% do vouch._expect(part.endswith('>'), 'matches', 'PostgreSQL takes flags such as (?i) only at the start of a pattern.') %}
            {% do parts.append('(') %}
        {% elif part[0] == '[' and part | length > 2 %}
            {% set members = modules.re.findall('(?s)\\[:\\^?[a-z]+:\\]|' ~ escape ~ '|.', part[1:-1].removeprefix('^')) %}
            {% do parts.append(vouch._postgres_class(members, is_negated=part[1] == '^')) %}
        {% else %}
            {% do parts.append(vouch._postgres_class([part]) if modules.re.match('\\\\[dDsSwWpPx]', part) else part) %}
        {% endif %}
    {% endfor %}
    {% set whole = ('(?i)' if 'i' in flags else '') ~ '^(?:' ~ parts | join ~ ')$' %}
    {% do vouch._expect('m' not in flags, 'matches', 'PostgreSQL does not take the flag (?m).') %}
    {% set collation = ' collate "und-x-icu"' if 'i' in flags or '[:' in whole else '' %}
    {% do return('(' ~ text ~ collation ~ ' ~ ' ~ vouch.literal(whole) ~ ')') %}
{% endmacro %}


{# One character that is among the members of a class. RE2's \d, \w, \s and [:alpha:] are ASCII. #}
{% macro _postgres_class(members, is_negated=false) %}
    {% set named = {
        'd': '0-9', 'w': '0-9A-Za-z_', 's': '\\t\\n\\f\\r ',
        'digit': '0-9', 'word': '0-9A-Za-z_', 'space': '\\t\\n\\v\\f\\r ', 'blank': '\\t ', 'alpha': 'A-Za-z', 'alnum': '0-9A-Za-z',
        'upper': 'A-Z', 'lower': 'a-z', 'xdigit': '0-9A-Fa-f', 'punct': '!-/:-@\\[-`{-~', 'graph': '!-~', 'print': ' -~',
        'ascii': '\\u0001-\\u007f', 'cntrl': '\\u0001-\\u001f\\u007f',
        'L': '[:alpha:]', 'Lu': '[:upper:]', 'Ll': '[:lower:]', 'Nd': '[:digit:]', 'P': '[:punct:]', 'Cc': '\\u0001-\\u001f\\u007f-\\u009f',
        'Lt': '\\u01c5\\u01c8\\u01cb\\u01f2\\u1f88-\\u1f8f\\u1f98-\\u1f9f\\u1fa8-\\u1faf\\u1fbc\\u1fcc\\u1ffc',
        'N': '[:digit:]\\u00b2\\u00b3\\u00b9\\u00bc-\\u00be\\u2070\\u2074-\\u2079\\u2080-\\u2089\\u2150-\\u2182\\u2460-\\u249b',
        'Z': ' \\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000',
        'Latin': 'A-Za-z\\u00aa\\u00ba\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u02b8\\u1e00-\\u1eff',
        'Greek': '\\u0370-\\u03e1\\u03f0-\\u03ff\\u1f00-\\u1fff', 'Cyrillic': '\\u0400-\\u052f', 'Hebrew': '\\u0591-\\u05f4',
        'Arabic': '\\u0600-\\u06ff', 'Hiragana': '\\u3041-\\u309f', 'Katakana': '\\u30a1-\\u30ff', 'Han': '\\u3400-\\u4dbf\\u4e00-\\u9fff',
    } %}
    {% set inside, outside = [], [] %}
    {% for member in members %}
        {% if member.startswith('\\x') %}
            {% do inside.append('\\U' ~ member[2:].strip('{}').zfill(8)) %}
        {% elif modules.re.match('\\\\[dDsSwWpP]|\\[:', member) %}
            {% set name = member[2:].strip('{}^:]') or member[1] | lower %}
            {% do vouch._expect(name in named, 'matches', 'PostgreSQL has no class ' ~ member ~ '. List its characters.') %}
            {% do (outside if member[1].isupper() != ('^' in member) else inside).append(named[name]) %}
        {% else %}
            {% do inside.append('\\' ~ member if member in '[]^' else member) %}
        {% endif %}
    {% endfor %}
    {% if not outside %}
        {% do return('[' ~ ('^' if is_negated else '') ~ inside | join ~ ']') %}
    {% endif %}
    {% set any = ('[' ~ inside | join ~ ']|' if inside else '') ~ '[^' ~ outside | join(']|[^') ~ ']' %}
    {% do return('(?:(?!' ~ any ~ ').)' if is_negated else '(?:' ~ any ~ ')') %}
{% endmacro %}


{# Text is one type, whatever its limit, and only a decimal shows its size. #}
{% macro postgres__describe(relation) %}
    {% set table = vouch._stored_relation(relation) %}
    {% do vouch._expect(table or not execute, 'has_columns', 'on PostgreSQL an ephemeral model has no columns to look up.') %}
    select
        lower(attname) as column_name,
        case
            when atttypid = cast('varchar' as regtype) then 'TEXT'
            when atttypid = cast('numeric' as regtype) then upper(format_type(atttypid, atttypmod))
            else upper(format_type(atttypid, null))
        end as column_type,
        row_number() over (order by attnum) as column_position
    from pg_attribute
    where attrelid = cast({{ vouch.literal(table.render() if table) }} as regclass) and attnum > 0 and not attisdropped
{% endmacro %}


{% macro postgres__type_name(type) %}
    {% set size = modules.re.findall('(?i)^(?:numeric|decimal) *[(] *([0-9]+) *,? *([0-9]*) *[)]$', type) %}
    {% do return(vouch.literal('NUMERIC(' ~ size[0][0] ~ ',' ~ (size[0][1] or 0) ~ ')') if size
        else 'upper(cast(pg_typeof(cast(null as ' ~ type ~ ')) as text))') %}
{% endmacro %}


{% macro postgres__column_types(relation, schema, table) %}
    {% set query %}
        select attname, format_type(atttypid, atttypmod)
        from pg_attribute
        where attrelid = to_regclass({{ vouch.literal(relation) }}) and attnum > 0 and not attisdropped
        order by attnum
    {% endset %}
    {% do return(run_query(query).rows | map('list') | list) %}
{% endmacro %}


{% macro postgres__in_steps(steps, query) %}
    with {% for name, step in steps.items() %}{{ name }} as materialized ({{ step }}){{ ',' if not loop.last }}{% endfor %}
    {{ query }}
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


{# The table stays, and with it the views on it and its grants. Its readers are never kept waiting. #}
{% macro postgres__replacing(relation, query) %}
    {% set statements %}
        create temporary table vouch_draft as {{ query }};
        create table if not exists {{ relation }} (like vouch_draft);
        delete from {{ relation }};
        insert into {{ relation }} select * from vouch_draft;
        drop table vouch_draft
    {% endset %}
    {% do return([statements]) %}
{% endmacro %}


{% macro postgres__rewriting(relation, query) %}
    {% do return(vouch._replacing(relation, query)) %}
{% endmacro %}


{% macro postgres__updating(relation, columns, query) %}
    {% do return([vouch._update_by_row_id(relation, columns, query)]) %}
{% endmacro %}


{% macro postgres__as_hook(statements) %}
    {% do return(statements | join(';\n')) %}
{% endmacro %}
