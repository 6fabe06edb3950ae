{# A column, or the sum of several, compares with the column `to`. For = and !=, two numbers at most
   `within` apart count as equal. #}
{% macro compares(columns=none, operator='=', to=none, within=0) %}
    {% set options = vouch._rule_options('compares', kwargs) %}
    {% set columns = vouch._names('compares', 'columns', columns) %}
    {% do vouch._expect_text('compares', 'to', to) %}
    {% set values, other = vouch._columns(columns), vouch._column(to) %}
    {% set passes = vouch._comparison('compares', '(' ~ values | join(' + ') ~ ')', operator, other, absolute=within) %}
    {% do return(vouch._rule('compares', options, columns + [to], passes,
        columns | join(' + ') ~ ' ' ~ operator ~ ' ' ~ to ~ (' within ' ~ within if within else ''),
        remedy='Correct the row at the source.', fault='inconsistent')) %}
{% endmacro %}


{% test compares(model, column_name=none, columns=none, operator='=', to=none, within=0) %}
    {{ vouch._row_test(model, vouch.compares(columns or column_name, operator, to, within, **vouch._rule_arguments('compares', kwargs)), kwargs.get('key')) }}
{% endtest %}
