{# A value lies between `min` and `max`, as a condition and in words. NaN and infinity never do. #}
{% macro _bounds(kind, value, types, min, max, numeric=false, exclusive=false) %}
    {% do vouch._expect(false, kind, 'give `min`, `max` or both.') if min is none and max is none %}
    {% do vouch._expect(false, kind, '`min` is above `max`.') if min is number and max is number and min > max %}
    {% set sides = [('min', min, '>', 'above'), ('max', max, '<', 'below')] if exclusive
        else [('min', min, '>=', 'at least'), ('max', max, '<=', 'at most')] %}
    {% set conditions, words = [], [] %}
    {% for argument, bound, operator, word in sides if bound is not none %}
        {% if numeric or bound is not string and bound.year is undefined %}
            {% do vouch._expect_number(kind, argument, bound) %}
        {% endif %}
        {% do conditions.append(vouch._bound(value, operator, bound, types)) %}
        {% do words.append(word ~ ' ' ~ bound) %}
    {% endfor %}
    {#- NaN sorts above infinity, so two bounds keep both out. #}
    {% set finite = vouch._finite([value], types) %}
    {% if conditions | length == 1 and finite != 'true' %}
        {% set other_bound = " < 'Infinity'" if max is none else " > '-Infinity'" %}
        {% do conditions.append(value ~ other_bound if value in types else finite) %}
    {% endif %}
    {% set is_between = min is number and max is number and not exclusive and types.get(value) != 'text' %}
    {% set between %}{{ value }} between {{ min }} and {{ max }}{% endset %}
    {% do return({'sql': between if is_between else vouch._and(conditions), 'words': words | join(' and ')}) %}
{% endmacro %}


{# A bound is written in a type of its own. As text, the engine would cut it to the column's: noon to
   a date, or 2.5 to a whole number. #}
{% macro _bound(value, operator, bound, types) %}
    {% set is_text = types.get(value) == 'text' %}
    {% set moment = vouch._moment(bound) if bound is not number else none %}
    {% if moment and not (is_text and bound | string | length == 10) %}
        {% do return(vouch._compares_in_time(value, operator, moment, none, types)) %}
    {% elif bound is number and is_text %}
        {% set number = vouch._sql('try_number', value, vouch._sql('double')) %}
        {% set is_within %}({{ number }} {{ operator }} {{ bound }} and {{ vouch._finite([number], {number: 'float'}) }}) is true{% endset %}
        {% do return(vouch._unless_null([value], is_within)) %}
    {% endif %}
    {% set is_fraction = not is_text and modules.re.fullmatch('-?[0-9]*[.][0-9]+|-?[0-9.]+[eE][+-]?[0-9]+', bound | string) %}
    {% set is_within %}{{ vouch._sortable(value, types) }} {{ operator }} {{ bound if is_fraction else vouch.literal(bound) }}{% endset %}
    {% do return(is_within) %}
{% endmacro %}
