{# Everything that needs DuckDB's own dialect. The other macros write portable SQL. #}

{% macro _full_match(text, pattern) %}
    {% do return('regexp_full_match(' ~ text ~ ', ' ~ vouch.literal(pattern) ~ ')') %}
{% endmacro %}


{# NaN sorts above every number, so it satisfies `>=`. typeof is settled while the query is
   planned, which makes this free on columns that cannot hold NaN. #}
{% macro _not_finite(value) %}
    {% do return('(' ~ vouch._is_float(value) ~ ' and isfinite(try_cast(' ~ value ~ ' as double)) = false)') %}
{% endmacro %}


{% macro _is_float(value) %}
    {% do return('typeof(' ~ value ~ ") in ('FLOAT', 'DOUBLE')") %}
{% endmacro %}


{# Stands for each of the row's columns whose name is among `names`, and for the always-present
   vouch_anchor, without asking the database while compiling. #}
{% macro _each_column(names) %}
    {% set escaped = [] %}
    {% for name in names + ['vouch_anchor'] %}
        {% do escaped.append(modules.re.escape(name)) %}
    {% endfor %}
    {% do return('columns(' ~ vouch.literal('(?i)^(?:' ~ escaped | join('|') ~ ')$') ~ ')') %}
{% endmacro %}


{# DuckDB refuses unpack() in an expression with `not` or `is null`, so this must be a column of its own. #}
{% macro _all_finite(names) %}
    {% do return('least(unpack(' ~ vouch._finite([vouch._each_column(names)]) ~ '))') %}
{% endmacro %}


{% macro _named_values(names) %}
    {% set column = vouch._each_column(names) %}
    {% do return("concat_ws(', ', unpack(case when alias(" ~ column ~ ") <> 'vouch_anchor' then alias("
        ~ column ~ ") || '=' || " ~ vouch._text([column]) ~ ' end))') %}
{% endmacro %}


{% macro _all_but(table, names) %}
    {% do return(table ~ '.*' ~ (' exclude (' ~ names | join(', ') ~ ')' if names else '')) %}
{% endmacro %}


{% macro _row_as_json(table) %}
    {% do return('cast(to_json(' ~ table ~ ') as string)') %}
{% endmacro %}


{# The first column of a row as text, and the other columns as one text. #}
{% macro _first_and_rest(table) %}
    {% set cells = "list_transform(json_extract_string(to_json(" ~ table ~ "), '$.*'), lambda v: coalesce(v, 'NULL'))" %}
    {% do return((cells ~ '[1]', "coalesce(array_to_string(" ~ cells ~ "[2:], ', '), '')")) %}
{% endmacro %}


{% macro _utc_now() %}
    {% do return("timezone('UTC', now())") %}
{% endmacro %}


{# A date, a timestamp or ISO text as a zoneless UTC timestamp, whatever the session's time zone.
   A value that carries no zone is read in `zone`. #}
{% macro _utc(value, zone=none) -%}
    case
        when typeof({{ value }}) = 'TIMESTAMP WITH TIME ZONE'
            or (typeof({{ value }}) = 'VARCHAR' and regexp_matches(cast({{ value }} as string), ':[0-9.]+ ?(Z|[+-][0-9:]+)$'))
            then timezone('UTC', cast({{ value }} as timestamptz))
        {% if zone -%}
        else timezone('UTC', timezone({{ vouch.literal(zone) }}, cast({{ value }} as timestamp)))
        {%- else -%}
        else cast({{ value }} as timestamp)
        {%- endif %}
    end
{%- endmacro %}


{% macro _wall_time(utc, zone) %}
    {% do return('timezone(' ~ vouch.literal(zone) ~ ", timezone('UTC', " ~ utc ~ '))' if zone else '(' ~ utc ~ ')') %}
{% endmacro %}


{% macro _from_zoned_text(text) %}
    {% do return("timezone('UTC', try_cast(" ~ text ~ ' as timestamptz))') %}
{% endmacro %}


{% macro _minutes_between(earlier, later) %}
    {% do return('((epoch_us(' ~ later ~ ') - epoch_us(' ~ earlier ~ ')) / 60000000)') %}
{% endmacro %}


{# In a select list: one row for each period from `first` to `last`, both included. #}
{% macro each_period(first, last, period) %}
    {% do return('unnest(generate_series(cast(' ~ first ~ ' as timestamp), cast(' ~ last
        ~ " as timestamp), interval '1 " ~ period ~ "'))") %}
{% endmacro %}


{% macro _read_csv(path) %}
    {% set escaped = modules.re.sub('([][*?])', '[\\1]', path).replace('[]]', ']') %}
    {% do return('read_csv(' ~ vouch.literal(escaped) ~ """, header = true, all_varchar = true, delim = ',',
        quote = '\"', escape = '\"', skip = 0, comment = '', hive_partitioning = false)""") %}
{% endmacro %}


{% macro _trim(text) %}
    {% do return('regexp_replace(' ~ text ~ ", '^[\\s\\pZ]+|[\\s\\pZ]+$', '', 'g')") %}
{% endmacro %}


{% macro _is_json(text) %}
    {#- json_valid also takes NaN, Infinity and trailing commas, which JSON does not. #}
    {% set outside_strings = 'regexp_replace(' ~ text ~ ", '\"([^\"\\\\]|\\\\.)*\"', '0', 'g')" %}
    {% do return('(json_valid(' ~ text ~ ') and not regexp_matches(' ~ outside_strings ~ ", '(?i)nan|inf|,\\s*[]}]'))") %}
{% endmacro %}


{% macro _quantile(value, quantile) %}
    {% do return('quantile_cont(cast(' ~ value ~ ' as double), ' ~ quantile ~ ')') %}
{% endmacro %}


{# A relation's column_name, column_type and column_position, as a query. #}
{% macro _describe(relation) %}
    select lower(column_name) as column_name, column_type, row_number() over () as column_position
    from (describe select * from {{ relation }}) as vouch_described
{% endmacro %}
