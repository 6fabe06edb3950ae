{# Text as a value of `type`, or NULL unless it reads exactly. A bare try_cast rounds 2.6 to 3,
   accepts NaN and 0x1F, and drops a timestamp's offset. Money is under a trillion, which leaves
   its type room for sums. #}
{% macro parse(column, type) %}
    {% set text = 'cast(' ~ vouch._column(column) ~ ' as string)' %}
    {% set whole = '0*[0-9]{1,12}' if type == 'money' else '[0-9]+' %}
    {% set type = 'decimal(18,2)' if type == 'money' else (type | string | lower).replace(' ', '') %}
    {% set decimal = modules.re.findall('^decimal[(][0-9]+,([0-9]+)[)]$', type) %}
    {% set fraction = '[0-9]{0,' ~ (decimal[0] if decimal else 0) ~ '}0*' %}
    {% set patterns = {
        'integer': '[+-]?[0-9]+([.]0*)?',
        'decimal(p,s)': '[+-]?(' ~ whole ~ '([.]' ~ fraction ~ ')?|[.]' ~ fraction ~ ')',
        'money': none,
        'double': '[+-]?([0-9]{1,99}([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]{1,2})?',
        'boolean': '(?i)true|false',
        'date': '[0-9]{4}-[0-9]{2}-[0-9]{2}([ T]00:00(:00([.]0+)?)?)?',
        'timestamp': vouch._timestamp_pattern(zoned=false),
    } %}
    {% set family = 'decimal(p,s)' if decimal else type %}
    {% do vouch._expect_one_of('parse', 'type', family, patterns) %}
    {% set sql -%}
        case
            when {{ vouch._full_match(text, patterns[family]) }}
                then {{ vouch._sql('try_integer', text) if type == 'integer'
                    else 'try_cast(' ~ text ~ ' as ' ~ (vouch._sql(type) if type == 'timestamp' else type) ~ ')' }}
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
        '[0-9]{4}-[0-9]{2}-[0-9]{2}([ T]([01][0-9]|2[0-3]):[0-9]{2}(:[0-9]{2}([.][0-9]{1,6}0*)?)?'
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
