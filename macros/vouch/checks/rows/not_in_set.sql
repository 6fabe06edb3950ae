{# The value is none of `values`. For several columns, each entry of `values` is a list. #}
{% macro not_in_set(columns=none, values=none) %}
    {% set options = vouch._rule_options('not_in_set', kwargs) %}
    {% set columns = vouch._names('not_in_set', 'columns', columns) %}
    {% set member = vouch._member('not_in_set', columns, values) %}
    {% do return(vouch._rule('not_in_set', options, columns,
        'not ' ~ member.sql ~ ' and ' ~ vouch._finite(vouch._columns(columns)), 'none of ' ~ member.words,
        remedy='Correct the value at the source.')) %}
{% endmacro %}


{% test not_in_set(model, column_name=none, columns=none, values=none) %}
    {{ vouch._row_test(model, vouch.not_in_set(columns or column_name, values, **vouch._rule_arguments('not_in_set', kwargs)), kwargs.get('key')) }}
{% endtest %}
