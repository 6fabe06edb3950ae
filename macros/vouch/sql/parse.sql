{# Text as a value of `type`, or NULL unless it reads exactly. A bare try_cast rounds 2.6 to 3,
   accepts NaN and 0x1F, and drops a timestamp's offset. Money is under a trillion, which leaves
   its type room for sums. #}
{% macro parse(column, type) %}
    {% do return(vouch._parsed(vouch._as_text(vouch._column(column)), type)) %}
{% endmacro %}


{% macro _parsed(text, type) %}
    {% set is_money = type == 'money' %}
    {% set type = 'decimal(18,2)' if is_money else (type | string | lower).replace(' ', '') %}
    {% set size = modules.re.findall('^decimal[(]([0-9]+),([0-9]+)[)]$', type) %}
    {% set precision, scale = size[0] | map('int') | list if size else (1, 0) %}
    {% set digits = 12 if is_money else precision - scale %}
    {% set whole = '0*[0-9]{1,' ~ digits ~ '}' if digits > 0 else '0+' %}
    {% set patterns = {
        'integer': '[+-]?[0-9]+([.]0*)?',
        'decimal(p,s)': '[+-]?(' ~ whole ~ '([.][0-9]{0,' ~ scale ~ '}0*)?|[.][0-9]{0,' ~ scale ~ '}0+'
            ~ ('|[.][0-9]{1,' ~ scale ~ '}' if scale else '') ~ ')',
        'money': none,
        'double': '[+-]?([0-9]{1,99}([.][0-9]{0,199})?|[.][0-9]{1,199})([eE][+-]?[0-9]{1,2})?',
        'boolean': '(?i)true|false',
        'date': '[0-9]{4}-[0-9]{2}-[0-9]{2}([ T]00:00(:00([.]0{1,30})?)?)?',
        'timestamp': vouch._timestamp_pattern(zoned=false),
    } %}
    {% set family = 'decimal(p,s)' if size else type %}
    {% do vouch._expect_one_of('parse', 'type', family, patterns) %}
    {% set cast = {'integer': 'try_integer', 'date': 'try_time', 'timestamp': 'try_time'}.get(type, 'try_cast') %}
    {% set sql -%}
        case
            when {{ vouch._full_match(text, patterns[family]) }}
            then {{ vouch._sql(cast, text, vouch._type(type)) }}
            {%- if type == 'timestamp' %}
            when {{ vouch._full_match(text, vouch._timestamp_pattern()) }}
            then {{ vouch._sql('from_zoned_text', text) }}
            {%- endif %}
        end
    {%- endset %}
    {% do return(sql) %}
{% endmacro %}


{% macro _timestamp_pattern(zoned=true) %}
    {% do return(
        '[0-9]{4}-[0-9]{2}-[0-9]{2}([ T]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,6}0{0,30})?)?'
        ~ ('(Z|[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?)?' if zoned else '') ~ ')?'
    ) %}
{% endmacro %}


{# Every row and column of `relation`, plus parsed_<column> for each entry of `types`, and
   unreadable_values: the name and raw text of each value that did not parse, else NULL. #}
{% macro parse_columns(relation, types) -%}
    select
        *,
        nullif(concat_ws('; '
            {%- for column in types %},
            case when {{ vouch._column('parsed_' ~ column) }} is null
                then {{ vouch.literal(column ~ '=') }} || {{ vouch._column(column) }} end
            {%- endfor %}
        ), '') as unreadable_values
    from (
        select *
            {%- for column, type in types.items() %},
            {{ vouch.parse(column, type) }} as {{ vouch._column('parsed_' ~ column) }}
            {%- endfor %}
        from {{ relation }}
    ) as vouch_parsed
{%- endmacro %}
