{# No two of the columns hold the same value in one row. #}
{% macro all_different(columns=none) %}
    {% set options, types = vouch._rule_options('all_different', kwargs) %}
    {% set columns = vouch._names('all_different', 'columns', columns) %}
    {% do vouch._expect(columns | length > 1, 'all_different', '`columns` needs at least two names.') %}
    {% set values, pairs = vouch._values(columns, types), [] %}
    {% for first in values %}
        {% for second in values[loop.index:] %}
            {% do pairs.append(first ~ ' <> ' ~ second) %}
        {% endfor %}
    {% endfor %}
    {% do return(vouch._rule(
        'all_different', options, types, columns, vouch._and(pairs + [vouch._finite(values, types)]),
        expected='a different value in each',
        remedy='Correct the row at the source.',
        fault='repeated',
    )) %}
{% endmacro %}


{% test all_different(model, columns=none) %}
    {% set rule = vouch.all_different(columns, **vouch._rule_arguments('all_different', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
