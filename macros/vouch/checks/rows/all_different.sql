{# No two of the columns hold the same value in one row. #}
{% macro all_different(columns=none) %}
    {% set options = vouch._rule_options('all_different', kwargs) %}
    {% set columns = vouch._names('all_different', 'columns', columns) %}
    {% do vouch._expect(columns | length > 1, 'all_different', '`columns` needs at least two names.') %}
    {% set values = vouch._columns(columns) %}
    {% set conditions = [vouch._finite(values)] %}
    {% for first in values %}
        {% for second in values[loop.index:] %}
            {% do conditions.append(first ~ ' <> ' ~ second) %}
        {% endfor %}
    {% endfor %}
    {% do return(vouch._rule('all_different', options, columns, conditions | join(' and '), 'a different value in each',
        remedy='Correct the row at the source.', fault='repeated')) %}
{% endmacro %}


{% test all_different(model, columns=none) %}
    {{ vouch._row_test(model, vouch.all_different(columns, **vouch._rule_arguments('all_different', kwargs)), kwargs.get('key')) }}
{% endtest %}
