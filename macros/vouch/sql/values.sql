{# What a check is about, as SQL: a column, a struct's field (contact.email), each element of a list
   (tags[*], items[*].sku), or the text at a JSON path (payload:$.user.id). A column that has
   the whole name prevails.

   An element is called vouch_element, and its list is noted in `types` as vouch_list. #}
{% macro _value(name, types) %}
    {% set quoted = vouch._quoted(name) %}
    {% if quoted in types %}
        {% do return(quoted) %}
    {% endif %}
    {% for column in types if column | lower == quoted | lower %}
        {% do return(column) %}
    {% endfor %}
    {% set path = modules.re.findall('^(\\w+|"[^"]+"|`[^`]+`)((?:[.][^\\W\\d]\\w*|\\[[*]\\])*)(?::([$].*))?$', name) %}
    {% if not path or path[0][0] == name %}
        {% do return(vouch._column(name)) %}
    {% endif %}

    {% set column, steps, json_path = path[0] %}
    {% set value = namespace(sql=vouch._value(column, types)) %}
    {% if types.get(value.sql) == 'json' and not json_path %}
        {% do return(vouch._at_json_path(value.sql, '$' ~ steps, types)) %}
    {% endif %}
    {% for step in modules.re.findall('\\w+|[*]', steps) %}
        {% if step == '*' %}
            {% do vouch._expect('vouch_list' in types and types.vouch_list in [none, value.sql], 'column',
                name ~ ': [*] is for a check that judges each row by itself, and for one list in it.') %}
            {% do types.update(vouch_list=value.sql) %}
        {% endif %}
        {% set value.sql = 'vouch_element' if step == '*' else '(' ~ value.sql ~ ').' ~ vouch._column(step) %}
    {% endfor %}
    {% do return(vouch._at_json_path(value.sql, json_path, types) if json_path else value.sql) %}
{% endmacro %}


{# Nearly every name is a column's own, and that is found without a call. #}
{% macro _values(names, types) %}
    {% set values = [] %}
    {% for name in names %}
        {% set quoted = '"' ~ name ~ '"' %}
        {% do values.append(quoted if quoted in types and '"' not in name else vouch._value(name, types)) %}
    {% endfor %}
    {% do return(values) %}
{% endmacro %}


{# NULL where the path leads nowhere, or the text is not JSON. #}
{% macro _at_json_path(document, path, types) %}
    {% do vouch._expect(modules.re.fullmatch('[$]([.][\\w-]+|\\[[0-9]+\\])+', path), 'column',
        path ~ ' must be a JSON path of names and positions, such as $.items[0].sku.') %}
    {% set steps = '{"' ~ modules.re.findall('[\\w-]+', path) | join('","') ~ '"}' %}
    {% set text = vouch._sql('json_text', document, vouch.literal(path), vouch.literal(steps)) %}
    {% if types.get(document) != 'json' %}
        {% set text %}case when {{ vouch._sql('is_json', vouch._as_text(document, types)) }} then {{ text }} end{% endset %}
    {% endif %}
    {% do types.update({text: 'text'}) %}
    {% do return(text) %}
{% endmacro %}


{# A value as it is sorted: text by its bytes, whatever the database's collation. #}
{% macro _sortable(value, types) %}
    {% do return(vouch._sql('in_byte_order', value) if types.get(value) == 'text' else value) %}
{% endmacro %}


{% macro _sort_keys(names, types) %}
    {% set keys = [] %}
    {% for value in vouch._values(names, types) %}
        {% do keys.append(vouch._sortable(value, types)) %}
    {% endfor %}
    {% do return(keys) %}
{% endmacro %}
