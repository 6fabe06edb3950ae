{# No two rows share the key. Every row of a repeated key fails, and so does a key with a NULL. #}
{% macro unique_key(columns=none) %}
    {% set options = vouch._rule_options('unique_key', kwargs) %}
    {% set columns = vouch._names('unique_key', 'columns', columns) %}
    {% set key = vouch._columns(columns) %}
    {#- With the NULLs dealt with inside the window, DuckDB judges each key once, and not each row. #}
    {% set passes = 'nullif(count(' ~ vouch._unless_null(key, '1') ~ ') ' ~ vouch._over(options, key) ~ ', 0) = 1' %}
    {% do return(vouch._rule('unique_key', options, columns, passes, 'a key that no other row has',
        remedy='Remove the repeats at the source, or find the join that multiplies rows.', fault='duplicate',
        scope='aggregate')) %}
{% endmacro %}


{% test unique_key(model, column_name=none, columns=none) %}
    {{ vouch._row_test(model, vouch.unique_key(columns or column_name, **vouch._rule_arguments('unique_key', kwargs)), kwargs.get('key')) }}
{% endtest %}
