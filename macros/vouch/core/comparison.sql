{# True unless one of the SQL values is NaN or infinite. #}
{% macro _finite(values) %}
    {% set flaws = [] %}
    {% for value in values %}
        {% do flaws.append(vouch._not_finite(value)) %}
    {% endfor %}
    {% do return('(coalesce(' ~ flaws | join(' or ') ~ ', false) = false)') %}
{% endmacro %}


{# `left` compared with `right`: NULL when either is NULL, false when either is NaN or infinite.
   Numbers are equal when they are a `share` of `right`, or an `absolute` amount, apart. Exact types
   are compared exactly, and floats get room for their rounding. #}
{% macro _comparison(kind, left, operator, right, share=0, absolute=0) %}
    {% do vouch._expect_one_of(kind, 'operator', operator, ['=', '!=', '<', '<=', '>', '>=']) %}
    {% do vouch._expect_number(kind, 'within', absolute, least=0) %}
    {% set is_float = vouch._is_float(left) ~ ' or ' ~ vouch._is_float(right) %}
    {% set equal %}
        (
            {{ left }} = {{ right }}
            or coalesce(case
                when {{ is_float }} then abs(try_cast({{ left }} as double) - try_cast({{ right }} as double))
                    <= greatest({{ share }} * abs(try_cast({{ right }} as double)), {{ absolute }}) + 1e-12 * abs(try_cast({{ right }} as double))
                {% if share or absolute %}
                else abs(try_cast({{ left }} as decimal(28, 8)) - try_cast({{ right }} as decimal(28, 8))) <= greatest(
                    cast({{ '%.10f' | format(share) }} as decimal(14, 10)) * abs(try_cast({{ right }} as decimal(28, 8))),
                    {{ '%.8f' | format(absolute) }}
                )
                {% endif %}
            end, false)
        )
    {% endset %}
    {% set compared = {
        '=': equal,
        '!=': 'not ' ~ equal,
        '<=': left ~ ' < ' ~ right ~ ' or ' ~ equal,
        '>=': left ~ ' > ' ~ right ~ ' or ' ~ equal,
    }.get(operator, left ~ ' ' ~ operator ~ ' ' ~ right ~ ' and not ' ~ equal) %}
    {% do return('(' ~ vouch._finite([left, right]) ~ ' and (' ~ compared ~ '))') %}
{% endmacro %}
