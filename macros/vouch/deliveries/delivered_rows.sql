{# The current rows of a source table that `vouch build` loads from files. It has each declared
   column, read as its entry in `types` or else left as text, and what apply_delivery_rules needs. #}
{% macro delivered_rows(source_name, table_name, types={}, missing_values=[]) %}
    {% set relation = source(source_name, table_name) %}
    {% do vouch._expect(types is mapping, 'delivered_rows', "`types` must map columns to types, as in {'price': 'money'}.") %}
    {% if execute %}
        {% set table = graph.sources.values() | selectattr('source_name', 'eq', source_name) | selectattr('name', 'eq', table_name) | first %}
        {% set columns = table.columns.values() | map(attribute='name') | list %}
        {% for name in types if name not in columns %}
            {% do vouch._expect(false, 'delivered_rows', 'the source table ' ~ table_name ~ ' declares no column ' ~ name ~ '.') %}
        {% endfor %}
        {% do return(vouch._laid_out(vouch._typed_rows(relation, columns, types, missing_values))) %}
    {% endif %}
    {% do return('select * from ' ~ relation) %}
{% endmacro %}


{% macro _typed_rows(relation, columns, types, missing_values) %}
    {% set provenance = '_row_id, _delivery, _loaded_at, _defect, _absent' %}
    {% set current %}
        (
            select
                {% for name in columns %}
                {{ vouch._respelled(name, types[name], missing_values) ~ ' as ' if name in types }}{{ vouch._column(name) }},
                {% endfor %}
                {{ provenance }}
            from {{ relation }}
            where _is_current
        ) as vouch_current
    {% endset %}
    select
        {% for name in columns %}
        {{ vouch._column('parsed_' ~ name) ~ ' as ' if name in types }}{{ vouch._column(name) }},
        {% endfor %}
        {{ 'unreadable_values' if types else vouch._as_text('null') ~ ' as unreadable_values' }},
        {{ provenance }}
    {% if types %}
    from (
        {{ vouch.parse_columns(current | trim, types) }}
    ) as vouch_typed
    {% else %}
    from {{ current | trim }}
    {% endif %}
{% endmacro %}


{# The loader respells numbers and times. It leaves the words for yes, no and nothing as they are. #}
{% macro _respelled(name, type, missing_values) %}
    {% set column, words = vouch._column(name), {} %}
    {% for word in missing_values %}
        {% do words.update({word | lower: none}) %}
    {% endfor %}
    {% do words.update(vouch._boolean_words() if type == 'boolean' else {}) %}
    {% set sql -%}
        case lower({{ column }})
            {%- for word, meaning in words.items() %} when {{ vouch.literal(word) }} then {{ vouch.literal(meaning) }}{% endfor %} else {{ column }} end
    {%- endset %}
    {% do return(sql if words else column) %}
{% endmacro %}


{% macro _boolean_words() %}
    {% do return(dict(dict.fromkeys(['yes', 'y', 't', '1'], 'true'), **dict.fromkeys(['no', 'n', 'f', '0'], 'false'))) %}
{% endmacro %}
