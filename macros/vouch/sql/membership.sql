{# Whether the columns hold one of `values`, as a condition and in words. It is NULL when a column is. #}
{% macro _member(kind, columns, values, types) %}
    {% do vouch._expect_list(kind, 'values', values) %}
    {% set entries, words = [], [] %}
    {% for value in values %}
        {% set entry = value if value is sequence and value is not string else [value] %}
        {% if entry | length != columns | length or none in entry %}
            {% do vouch._expect(none not in entry, kind, 'NULL cannot be one of `values`. Use `allow_null: true`.') %}
            {% do vouch._expect(false, kind, 'each entry of `values` needs one value for each column.') %}
        {% endif %}
        {% do entries.append(entry) %}
        {% do words.append(entry | join('/')) %}
    {% endfor %}
    {% set alternatives = [] %}
    {% for entry in entries if columns | length > 1 %}
        {% set terms = [] %}
        {% for column in columns %}
            {% do terms.append(vouch._is_one_of(column, [entry[loop.index0]], types)) %}
        {% endfor %}
        {% do alternatives.append('(' ~ terms | join(' and ') ~ ')') %}
    {% endfor %}
    {% do return({
        'sql': vouch._unless_null(columns, alternatives | join('\nor ')) if alternatives
            else vouch._is_one_of(columns[0], entries | map('first') | list, types),
        'words': words[:10] | join(', ') ~ (' and ' ~ (words | length - 10) ~ ' more' if words | length > 10 else ''),
    }) %}
{% endmacro %}


{# The column is never cast to the type of the values, which one stray text would turn into an error.
   Values are written as text unless the column is known to be a number, so the text 007 is not 7. #}
{% macro _is_one_of(column, values, types) %}
    {% set family = types.get(column) %}
    {% set is_number = family in ['integer', 'decimal', 'float'] %}
    {% set are_flags = not values | reject('boolean') | list %}
    {% set are_fractions = values | select('float') | list and not values | reject('number') | list %}
    {% set literals = [] %}
    {% for value in values %}
        {% if value is boolean %}
            {% do literals.append(value | int if is_number else vouch.literal(value if family == 'boolean' else value | string | lower)) %}
        {% else %}
            {% do literals.append(vouch.literal(value if is_number or are_fractions else value | string)) %}
        {% endif %}
    {% endfor %}

    {% set value = column if is_number or family == 'boolean'
        else 'lower(' ~ vouch._as_text(column, types) ~ ')' if are_flags
        else vouch._sql('try_number', column, vouch._sql('double')) if are_fractions
        else vouch._as_text(column) if family == 'enum'
        else column %}
    {% set equalities %}{% for literal in literals %}{{ value }} = {{ literal }}{{ ', ' if not loop.last }}{% endfor %}{% endset %}
    {% set is_one_of = equalities if literals | length == 1 else vouch._sql('is_one_of', value, literals | join(', '), equalities) %}
    {% set is_known_number %}({{ is_one_of }}) is true{% endset %}
    {% do return(vouch._unless_null([column], is_known_number) if are_fractions and not is_number else is_one_of) %}
{% endmacro %}
