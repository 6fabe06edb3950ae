{# The value is one of `values`. For several columns, each entry of `values` is a list. #}
{% macro in_set(columns=none, values=none) %}
    {% set options = vouch._rule_options('in_set', kwargs) %}
    {% set columns = vouch._names('in_set', 'columns', columns) %}
    {% set member = vouch._member('in_set', columns, values) %}
    {% do return(vouch._rule('in_set', options, columns, member.sql, 'one of ' ~ member.words,
        remedy='Correct the value at the source, or add it to the accepted values.')) %}
{% endmacro %}


{# Whether the columns hold one of `values`; NULL when a column is NULL. Whole numbers are written
   as text, which the database reads as the column's type, so the text 007 never equals 7. #}
{% macro _member(kind, columns, values) %}
    {% do vouch._expect_list(kind, 'values', values) %}
    {% set quoted = vouch._columns(columns) %}
    {% set matches, literals, words = [], [], [] %}
    {% for value in values %}
        {% set parts = value if value is sequence and value is not string else [value] %}
        {% do vouch._expect(parts | length == columns | length, kind, 'each entry of `values` needs one value for each column.') %}
        {% do vouch._expect(none not in parts, kind, 'NULL cannot be one of `values`. Use `allow_null: true`.') %}
        {% set terms = [] %}
        {% for part in parts %}
            {% set literal = vouch.literal(part | string if part is integer else part) %}
            {% do literals.append(literal) %}
            {% do terms.append(quoted[loop.index0] ~ ' = ' ~ literal) %}
        {% endfor %}
        {% do matches.append(terms | join(' and ')) %}
        {% do words.append(parts | join('/')) %}
    {% endfor %}
    {% do return({
        'sql': vouch._sql('is_one_of', quoted[0], literals | join(', '), matches | join(', ')) if columns | length == 1
            else vouch._unless_null(quoted, '((' ~ matches | join(') or (') ~ '))'),
        'words': words[:10] | join(', ') ~ (' and ' ~ (words | length - 10) ~ ' more' if words | length > 10 else ''),
    }) %}
{% endmacro %}


{% test in_set(model, column_name=none, columns=none, values=none) %}
    {{ vouch._row_test(model, vouch.in_set(columns or column_name, values, **vouch._rule_arguments('in_set', kwargs)), kwargs.get('key')) }}
{% endtest %}
