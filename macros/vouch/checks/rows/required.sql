{# The columns have values: all of them, or `at_least` that many. NaN is not a value, nor is a
   text among `missing_values`, which are compared without case or surrounding spaces. #}
{% macro required(columns=none, missing_values=none, at_least=none) %}
    {% set options, types = vouch._rule_options('required', kwargs) %}
    {% set columns = vouch._names('required', 'columns', columns) %}
    {% do vouch._expect(not options.get('allow_null'), 'required', 'with `allow_null` it could never fail.') %}
    {% do vouch._expect_list('required', 'missing_values', missing_values) if missing_values is not none %}
    {% do vouch._expect_number('required', 'at_least', at_least, least=1) if at_least is not none %}
    {% set codes = (missing_values or []) | reject('none') | map('string') | map('trim') | map('lower') | list %}

    {% set missing = [] %}
    {% for value in vouch._values(columns, types) %}
        {% set finite = vouch._finite([value], types) %}
        {% do missing.append([
            value ~ ' is null',
            'not ' ~ vouch._enclosed(finite) if finite != 'true',
            vouch._is_coded(vouch._as_text(value, types), codes) if codes,
        ] | select | join('\nor ')) %}
    {% endfor %}
    {% set fails %}
        {% if at_least is none %}
            {{ missing | join('\nor ') }}
        {% else %}
            {% for is_missing in missing %}
            {{ '+ ' if not loop.first }}case when {{ is_missing }} then 0 else 1 end
            {% endfor %}
            < {{ at_least }}
        {% endif %}
    {% endset %}
    {% set rule = vouch._rule(
        'required', options, types, columns, none,
        fails=fails | trim,
        expected='a value in at least ' ~ at_least if at_least else 'a value' if columns | length == 1 else 'a value in each',
        remedy='Supply the missing value at the source.',
        fault='missing',
    ) %}
    {% do return(dict(rule, at_least=at_least)) %}
{% endmacro %}


{# Trimming is slow, so it is kept for a text whose first character could start a code. #}
{% macro _is_coded(text, codes) %}
    {% set starts, literals = [], [] %}
    {% for code in codes %}
        {% do starts.extend([vouch.literal(code[0]), vouch.literal(code[0] | upper)]) if code %}
        {% do literals.append(vouch.literal(code)) %}
    {% endfor %}
    {% set is_coded %}
        case
            when ascii({{ text }}) not between 33 and 126{% if starts %} or ascii({{ text }}) in (ascii({{ starts | unique(case_sensitive=true) | join('), ascii(') }})){% endif %}
            then {{ vouch._sql('plain_text', text) }} in ({{ literals | join(', ') }})
            else false
        end
    {% endset %}
    {% do return(is_coded | trim) %}
{% endmacro %}


{% test required(model, column_name=none, columns=none, missing_values=none, at_least=none) %}
    {% set rule = vouch.required(
        columns or column_name, missing_values, at_least, **vouch._rule_arguments('required', model, kwargs)
    ) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
