{# Spark 4. docs/engines.md says what each entry and macro must do.

   dbt-spark turns ANSI mode off, so a cast that fails gives NULL, and `in` compares everything as
   text once one entry is text.

   Spark refuses a try_cast that the types rule out, even in a branch that is never taken, so a value
   of unknown type is cast through text. Its date_trunc and its arithmetic on `timestamp` go through
   the session's zone, so times are timestamp_ntz throughout. A row's cells are read from its JSON.

   Spark's JSON readers ignore what follows a value, so `is_json` reads on to a marker after it. #}
{% macro spark__dialect() %}
    {% set from_instant = "(timestamp_ntz '1970-01-01' + interval '0.000001' second * unix_micros(%s))" %}
    {% set json = """to_json(struct(%s), map('ignoreNullFields', 'false', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss'))""" %}
    {% set cells = 'map_entries(from_json(' ~ json ~ ", 'map<string, string>'))" %}
    {% set cell_text = "coalesce(cell.value, 'NULL')" %}
    {% set not_finite = "in ('NaN', 'Infinity', '-Infinity')" %}
    {% do return({
        'string': 'string',
        'double': 'double',
        'exact': 'decimal(37, 10)',
        'timestamp': 'timestamp_ntz',
        'instant': 'timestamp',
        'letter_case': '',
        'longest_name': '255',

        'try_cast': 'try_cast({0} as {1})',
        'try_time': 'try_cast({0} as {1})',
        'try_number': 'try_cast(cast({0} as string) as {1})',
        'try_integer': 'try_cast(try_cast({0} as decimal(38, 0)) as bigint)',
        'is_one_of': 'array_contains(array({2}), true)',
        'is_float': "typeof({0}) in ('float', 'double')",
        'is_finite': "(typeof({0}) not in ('float', 'double') or coalesce(cast({0} as string) not " ~ not_finite ~ ', true))',
        'is_finite_float': "abs({0}) < double('Infinity')",
        'is_finite_decimal': '',
        'same': '{0} is not distinct from {1}',
        'round': 'round({0}, {1})',
        'quantile': 'percentile(cast({0} as double), {1})',
        'only_value': 'max({0})',
        'max_by': "max_by({0}, case when {0} is not null then named_struct('rank', {1}, 'value', {0}) end)",

        'float_as_text': 'cast({0} as string)',
        'in_byte_order': '{0}',
        'plain_text': "lower(regexp_replace({0}, r'^[\\s\\pZ]+|[\\s\\pZ]+\\z', ''))",
        'is_json': """(slice(from_json('[' || {0} || ',\"' || md5({0}) || '\"]', 'array<string>',
            map('allowSingleQuotes', 'false', 'allowNonNumericNumbers', 'false')), 2, 2) <=> array(md5({0})))""",
        'json_text': 'get_json_object({0}, {1})',
        'list_as_json': 'to_json({0})',
        'list_length': 'array_size({0})',
        'length': """case
            when typeof({0}) like 'array<%' then json_array_length(get_json_object(to_json(named_struct('list', {0})), '$.list'))
            else length(cast({0} as string))
        end""",
        'any_element': 'coalesce(exists({0}, vouch_element -> {1}), false)',

        'now': from_instant | format('current_timestamp()'),
        'from_instant': from_instant | format('cast({0} as timestamp_ltz)'),
        'to_instant': "cast(cast({0} as string) || 'Z' as timestamp_ltz)",
        'has_zone': """typeof({0}) = 'timestamp'
            or (typeof({0}) = 'string' and cast({0} as string) rlike ':[0-9.]+ ?(Z|[+-][0-9:]+)$')""",
        'zoneless': "case when {0} is not null then coalesce(cast({0} as timestamp_ntz), raise_error('A value cannot be read as a time.')) end",
        'is_finite_time': 'nvl2({0}, true, null)',
        'weekday': '(weekday({0}) + 1)',
        'from_zoned_text': from_instant | format("try_cast(regexp_replace({0}, '^(.{{16}})([Z+-])', '$1:00$2') as timestamp_ltz)"),
        'convert_zone': 'convert_timezone({1}, {2}, {0})',
        'truncate': """(cast(coalesce(trunc(cast({0} as date), '{1}'), cast({0} as date)) as timestamp_ntz)
            + make_dt_interval(0, case when '{1}' = 'hour' then hour({0}) else 0 end))""",
        'minutes_between': '(cast(cast({1} - {0} as decimal(38, 6)) as double) / 60)',
        'each_period': """explode(cast(case when {0} <= {1}
            then sequence(cast({0} as timestamp_ntz), cast({1} as timestamp_ntz), interval '{2}') end as array<{3}>))""",

        'each_number': 'explode(sequence(1, {0}))',
        'hash_number': 'cast(conv(left(md5({0}), 8), 16, 10) as bigint)',
        'grouped': 'format_number(round(cast({0} as double), {1}), {1})',
        'listed': "array_join(array_sort(collect_list({0})), ', ')",
        'row_id': '0',
        'joins_for_exists': '',
        'has_anti_join': '',
        'except_is_quick': '',
        'all_but': '{0}.* except ({1})',
        'row_as_json': json | format('{0}.*'),
        'first_cell': 'transform(' ~ cells | format('{0}.*') ~ ', cell -> ' ~ cell_text ~ ')[0]',
        'other_cells': "array_join(slice(transform(" ~ cells | format('{0}.*') ~ ', cell -> ' ~ cell_text ~ "), 2, 100000), ', ')",
        'all_finite': """(typeof(struct(*)) not rlike ':(float|double)[,>]' or not exists(""" ~ cells | format('*')
            ~ ', cell -> cell.key rlike {0} and coalesce(cell.value ' ~ not_finite ~ """, false)
            and typeof(struct(*)) rlike concat(r'[<,]\\Q', cell.key, r'\\E:(float|double)[,>]')))""",
        'named_values': "array_join(transform(filter(" ~ cells | format('*')
            ~ ", cell -> cell.key rlike {0} and cell.key <> 'vouch_anchor'), cell -> cell.key || '=' || " ~ cell_text ~ "), ', ')",

        'begin': '',
        'commit': '',
    }) %}
{% endmacro %}


{# Spark would replace ${name} with a setting or an environment variable, even inside quotes. #}
{% macro spark__quote_text(text) %}
    {% do return("'" ~ text.replace('\\', '\\\\').replace("'", '\\u0027').replace('${', '\\u0024{') ~ "'") %}
{% endmacro %}


{# RE2's syntax as Java's. The flags make `.` stop only at \n, and (?i) apply beyond ASCII.
   A word's boundary stays ASCII. #}
{% macro spark__full_match(text, pattern) %}
    {% set java = namespace(pattern=modules.re.sub('(\\\\[pP][{])(?=[A-Z][a-z]{2})', '\\1Is', pattern)) %}
    {% for name in ['Alnum', 'Alpha', 'ASCII', 'Blank', 'Cntrl', 'Digit', 'Graph', 'Lower', 'Print', 'Punct', 'Space', 'Upper', 'XDigit'] %}
        {% set java.pattern = java.pattern.replace('[:' ~ name | lower ~ ':]', '\\p{' ~ name ~ '}')
            .replace('[:^' ~ name | lower ~ ':]', '\\P{' ~ name ~ '}') %}
    {% endfor %}
    {% for escape, boundary in [('b', '(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))'), ('B', '(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))')] %}
        {% set java.pattern = modules.re.sub('(?<!\\\\)\\\\' ~ escape, boundary.replace('\\', '\\\\'), java.pattern) %}
    {% endfor %}
    {% set whole = '(?du)\\A(?:' ~ java.pattern.replace('[:word:]', '\\w').replace('(?P<', '(?<') ~ ')\\z' %}
    {% do return('regexp_like(' ~ text ~ ', ' ~ vouch.literal(whole) ~ ')') %}
{% endmacro %}


{% macro spark__describe(relation) %}
    {% set columns = [] %}
    {% for name, type, _ in (run_query('describe query select * from ' ~ relation) if execute else []) %}
        {% do columns.append({'column_name': name | lower, 'column_type': type, 'column_position': loop.index}) %}
    {% endfor %}
    {{ vouch._rows(columns, {'column_name': 'string', 'column_type': 'string', 'column_position': 'integer'}) }}
{% endmacro %}


{% macro spark__type_name(type) %}
    {% do return('typeof(cast(null as ' ~ type ~ '))') %}
{% endmacro %}


{% macro spark__column_types(relation, schema, table) %}
    {% set columns = [] %}
    {% for name, type, _ in (run_query('describe query select * from ' ~ relation) if adapter.get_relation(none, schema, table) else []) %}
        {% do columns.append([name, type]) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# Spark works a CTE out again wherever it is read, so each step is stored. Its optimizer never finishes
   inferring constraints from the questions' arithmetic. #}
{% macro spark__in_steps(steps, query) %}
    {% do run_query('set spark.sql.constraintPropagation.enabled = false') %}
    {% for name, step in steps.items() %}
        {% set table = vouch._store('comparison', name) %}
        {% do run_query('create schema if not exists ' ~ table.without_identifier()) if loop.first %}
        {% do vouch._run(vouch._replacing(table, step) + ['create or replace temporary view ' ~ name ~ ' as select * from ' ~ table]) %}
    {% endfor %}
    {{ query }}
{% endmacro %}


{% macro spark__creating_schema(schema) %}
    create schema if not exists {{ schema }}
{% endmacro %}


{% macro spark__replacing(relation, query) %}
    {% do return(['drop table if exists ' ~ relation, 'create table ' ~ relation ~ ' as ' ~ query]) %}
{% endmacro %}


{% macro spark__rewriting(relation, query) %}
    {% set draft = relation.incorporate(path={'identifier': relation.identifier ~ '_draft'}) %}
    {% do return(vouch._replacing(draft, query) + vouch._replacing(relation, 'select * from ' ~ draft) + ['drop table ' ~ draft]) %}
{% endmacro %}


{# Spark has no `update`. Overwriting keeps the table's format and partitions. #}
{% macro spark__updating(relation, columns, query) %}
    {% set draft = relation.incorporate(path={'identifier': relation.identifier ~ '_draft'}) %}
    {% set names = adapter.get_columns_in_relation(relation) | map(attribute='quoted') | join(', ') %}
    {% do return(vouch._replacing(draft, query) + [
        'insert overwrite ' ~ relation ~ ' select ' ~ names ~ ' from ' ~ draft,
        'drop table ' ~ draft,
    ]) %}
{% endmacro %}


{# Spark takes one statement at a time. #}
{% macro spark__as_hook(statements) %}
    {% do vouch._run(statements if vouch._is_running_nodes() else []) %}
    {% do return('') %}
{% endmacro %}
