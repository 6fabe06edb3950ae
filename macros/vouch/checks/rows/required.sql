{# The columns have values: all of them, or `at_least` that many. NaN is not a value, nor is a
   text among `missing_values`, which are compared without case or surrounding spaces. #}
{% macro required(columns=none, missing_values=none, at_least=none) %}
    {% set options = vouch._rule_options('required', kwargs) %}
    {% set columns = vouch._names('required', 'columns', columns) %}
    {% do vouch._expect(not options.get('allow_null'), 'required', 'with `allow_null` it could never fail.') %}
    {% set codes = [] %}
    {% if missing_values is not none %}
        {% do vouch._expect_list('required', 'missing_values', missing_values) %}
        {% for value in missing_values if value is not none %}
            {% do codes.append(vouch.literal(value | string | trim | lower)) %}
        {% endfor %}
    {% endif %}

    {% set present = [] %}
    {% for column in vouch._columns(columns) %}
        {% set coded = ' and lower(' ~ vouch._sql('trim', 'cast(' ~ column ~ ' as string)') ~ ') not in (' ~ codes | join(', ') ~ ')' %}
        {% do present.append('(' ~ column ~ ' is not null and ' ~ vouch._finite([column]) ~ (coded if codes else '') ~ ')') %}
    {% endfor %}
    {% if at_least is none %}
        {% set passes, expected = present | join(' and '), 'a value' if columns | length == 1 else 'a value in each' %}
    {% else %}
        {% do vouch._expect_number('required', 'at_least', at_least, least=1) %}
        {% set passes = 'cast(' ~ present | join(' as integer) + cast(') ~ ' as integer) >= ' ~ at_least %}
        {% set expected = 'a value in at least ' ~ at_least %}
    {% endif %}
    {% set rule = vouch._rule('required', options, columns, passes, expected,
        remedy='Supply the missing value at the source.', fault='missing') %}
    {% do return(dict(rule, at_least=at_least)) %}
{% endmacro %}


{% test required(model, column_name=none, columns=none, missing_values=none, at_least=none) %}
    {{ vouch._row_test(model, vouch.required(columns or column_name, missing_values, at_least, **vouch._rule_arguments('required', kwargs)), kwargs.get('key')) }}
{% endtest %}
