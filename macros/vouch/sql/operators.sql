{# Conditions that are right for NULL, NaN and every type. #}

{% macro _and(conditions) %}
    {% do return(conditions | reject('eq', 'true') | join('\nand ') or 'true') %}
{% endmacro %}


{# `condition`, made NULL when any of the values is NULL. #}
{% macro _unless_null(values, condition) %}
    {% set sql %}
        case
            when {{ values | join(' is not null and ') }} is not null
            then {{ condition | trim }}
        end
    {% endset %}
    {% do return(sql | trim) %}
{% endmacro %}


{# Two lists of values are the same, pair by pair, with NULL the same as NULL. Each pair has one type. #}
{% macro _same(values, others) %}
    {% set conditions = [] %}
    {% for value in values %}
        {% do conditions.append(vouch._sql('same', value, others[loop.index0])) %}
    {% endfor %}
    {% do return(vouch._and(conditions)) %}
{% endmacro %}


{# False when one of the values is NaN or infinite. NaN sorts above every number, so it would satisfy
   `>=`. This is the text `true` when their types can hold neither. #}
{% macro _finite(values, types={}) %}
    {% set conditions = [] %}
    {% for value in values | unique(case_sensitive=true) %}
        {% if value not in types %}
            {% do conditions.append(vouch._sql('is_finite', value)) %}
        {% elif types[value] in ['float', 'decimal'] %}
            {% do conditions.append(vouch._sql('is_finite_' ~ types[value], value) or 'true') %}
        {% endif %}
    {% endfor %}
    {% do return(vouch._and(conditions)) %}
{% endmacro %}


{# `left` compared with `right`: NULL when either is NULL, false when either is NaN or infinite.
   Numbers are equal when they are a `share` of `right`, or an `absolute` amount, apart. #}
{% macro _comparison(kind, left, operator, right, types, share=0, absolute=0) %}
    {% do vouch._expect_one_of(kind, 'operator', operator, ['=', '!=', '<', '<=', '>', '>=']) %}
    {% do vouch._expect_number(kind, 'within', absolute, least=0) %}
    {% set plain %}{{ vouch._sortable(left, types) }} {{ operator }} {{ right }}{% endset %}
    {% set near = vouch._is_near(left, right, types, share, absolute) %}
    {% set compared %}
        {% if not near %}
            {{ plain }}
        {% elif operator == '=' %}
            {{ near }}
        {% elif operator == '!=' %}
            not ({{ near }})
        {% elif operator in ['<=', '>='] %}
            ({{ plain }}
            or {{ near }})
        {% else %}
            {{ plain }}
            and not ({{ near }})
        {% endif %}
    {% endset %}
    {% do return(vouch._and([compared | trim, vouch._finite([left, right], types)])) %}
{% endmacro %}


{# Exact types are subtracted exactly, and floats get room for their rounding. None where = will do. #}
{% macro _is_near(left, right, types, share, absolute) %}
    {% set families = [types.get(left), types.get(right)] %}
    {% set are_numbers = families | select('in', ['integer', 'decimal', 'float']) | list | length == 2 %}
    {% if none not in families and not (share or absolute or are_numbers and 'float' in families) %}
        {% do return(none) %}
    {% endif %}
    {% set other = right if are_numbers else vouch._sql('try_number', right, vouch._sql('double')) %}
    {% set relative %}{{ vouch._decimal(share) }} * abs({{ other }}){% endset %}
    {% set larger %}greatest({{ relative }}, {{ vouch._decimal(absolute) }}){% endset %}
    {% set room = larger if share and absolute else relative if share else vouch._decimal(absolute) %}
    {% set near %}
        {% if are_numbers and 'float' in families %}
            abs({{ left }} - {{ right }}) <= {{ room ~ ' + ' if share or absolute }}1e-12 * abs({{ right }})
        {% elif are_numbers %}
            {{ left }} between {{ right }} - {{ room }} and {{ right }} + {{ room }}
        {% else %}
            {% set exact = vouch._sql('exact') %}
            (
                {{ left }} = {{ right }}
                or case
                    when {{ vouch._sql('is_float', left) }} or {{ vouch._sql('is_float', right) }}
                    then abs({{ vouch._sql('try_number', left, vouch._sql('double')) }} - {{ other }})
                        <= {{ room }} + 1e-12 * abs({{ other }})
                    {% if share or absolute %}
                    else cast(abs({{ vouch._sql('try_number', left, exact) }} - {{ vouch._sql('try_number', right, exact) }}) as {{ vouch._sql('double') }})
                        <= {{ room }} * (1 + 1e-15)
                    {% endif %}
                end is true
            )
        {% endif %}
    {% endset %}
    {% do return(near | trim) %}
{% endmacro %}


{# A number as a literal that every engine reads as an exact decimal. #}
{% macro _decimal(number) %}
    {% set digits = ('%.12f' | format(number)).rstrip('0') if 'e' in number | string else number | string %}
    {% do return(digits ~ ('0' if digits.endswith('.') else '' if '.' in digits else '.0')) %}
{% endmacro %}
