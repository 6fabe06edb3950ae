{# A column, or the sum of several, compares with the column `to`. For = and !=, two numbers at most
   `within` apart count as equal. #}
{% macro compares(columns=none, operator='=', to=none, within=0) %}
    {% set options, types = vouch._rule_options('compares', kwargs) %}
    {% set columns = vouch._names('compares', 'columns', columns) %}
    {% do vouch._expect_text('compares', 'to', to) %}
    {% set values = vouch._values(columns, types) %}
    {% set total = values[0] if values | length == 1 else '(' ~ values | join(' + ') ~ ')' %}
    {% if values | length > 1 and values | select('in', types) | list == values %}
        {% set families = types.items() | selectattr(0, 'in', values) | map(attribute=1) | list %}
        {% do types.update({total: ['float', 'decimal', 'date', 'timestamp', 'instant', 'integer'] | select('in', families) | first | default('other')}) %}
    {% endif %}
    {% do return(vouch._rule(
        'compares', options, types, columns + [to],
        vouch._comparison('compares', total, operator, vouch._value(to, types), types, absolute=within),
        expected=columns | join(' + ') ~ ' ' ~ operator ~ ' ' ~ to ~ (' within ' ~ within if within else ''),
        remedy='Correct the row at the source.',
        fault='inconsistent',
    )) %}
{% endmacro %}


{% test compares(model, column_name=none, columns=none, operator='=', to=none, within=0) %}
    {% set rule = vouch.compares(
        columns or column_name, operator, to, within, **vouch._rule_arguments('compares', model, kwargs)
    ) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
