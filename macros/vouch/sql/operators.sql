{# True unless one of the SQL values is NaN or infinite. NaN sorts above every number, so it
   satisfies `>=`. A value's type is settled while the query is planned, which makes this free on
   columns that cannot hold NaN. #}
{% macro _finite(values) %}
    {% set conditions = [] %}
    {% for value in values %}
        {% do conditions.append(vouch._sql('is_finite', value)) %}
    {% endfor %}
    {% do return('(' ~ conditions | join(' and ') ~ ')') %}
{% endmacro %}


{# `left` compared with `right`: NULL when either is NULL, false when either is NaN or infinite.
   Numbers are equal when they are a `share` of `right`, or an `absolute` amount, apart. Exact types
   are compared exactly, and floats get room for their rounding. #}
{% macro _comparison(kind, left, operator, right, share=0, absolute=0) %}
    {% do vouch._expect_one_of(kind, 'operator', operator, ['=', '!=', '<', '<=', '>', '>=']) %}
    {% do vouch._expect_number(kind, 'within', absolute, least=0) %}
    {% set is_float = vouch._sql('is_float', left) ~ ' or ' ~ vouch._sql('is_float', right) %}
    {% set float_left, float_right = vouch._sql('try_number', left, 'double'), vouch._sql('try_number', right, 'double') %}
    {% set equal %}
        (
            {{ left }} = {{ right }}
            or coalesce(case
                when {{ is_float }} then abs({{ float_left }} - {{ float_right }})
                    <= greatest({{ share }} * abs({{ float_right }}), {{ absolute }}) + 1e-12 * abs({{ float_right }})
                {% if share or absolute %}
                {% set exact_right = vouch._sql('try_number', right, 'decimal(28, 8)') %}
                else abs({{ vouch._sql('try_number', left, 'decimal(28, 8)') }} - {{ exact_right }}) <= greatest(
                    cast({{ '%.10f' | format(share) }} as decimal(14, 10)) * abs({{ exact_right }}),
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
