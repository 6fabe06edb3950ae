{# A column's name as SQL. A name already in quotes, a call such as lower(email) and anything in
   parentheses are taken as SQL; all other text is a name. A single word is in the letter case that
   the engine would give it without quotes. #}
{% macro _column(name, table=none) %}
    {% if modules.re.fullmatch('(?s)[A-Za-z_0-9]*[(].*[)]', name) %}
        {% do return(name) %}
    {% endif %}
    {% set quote = adapter.quote('')[0] %}
    {% set letter_case = vouch._sql('letter_case') if name.isidentifier() and name.isascii() else '' %}
    {% set name = name[letter_case]() if letter_case else name %}
    {% set quoted = name if name | length > 2 and name[0] == quote and name[-1] == quote else vouch._quoted(name) %}
    {% do return(table ~ '.' ~ quoted if table else quoted) %}
{% endmacro %}


{% macro _quoted(name) %}
    {% set quote = adapter.quote('')[0] %}
    {% do return(quote ~ name.replace(quote, quote ~ quote) ~ quote) %}
{% endmacro %}


{% macro _columns(names, table=none) %}
    {% set columns = [] %}
    {% for name in names %}
        {% do columns.append(vouch._column(name, table)) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{% macro literal(value) %}
    {% if value is none %}
        {% do return('null') %}
    {% elif value is boolean or value is number %}
        {% do return(value | string | lower) %}
    {% endif %}
    {% set text = value | string %}
    {% do return(vouch._quote_text(text) if "'" in text or '\\' in text or '$' in text else "'" ~ text ~ "'") %}
{% endmacro %}


{# Several SQL values as one text, for people to read. #}
{% macro _text(values, types={}) -%}
    {% for value in values -%}
        coalesce({{ vouch._sql('list_as_json', value) if types.get(value) == 'list' else vouch._as_text(value, types) }}, 'NULL'){% if not loop.last %} || ', '
        || {% endif %}
    {%- endfor %}
{%- endmacro %}


{# SQL that a user wrote, in parentheses that a comment at its end cannot swallow. #}
{% macro _enclosed(sql) %}
    {% do return('(' ~ sql | trim ~ ('\n)' if '--' in sql else ')')) %}
{% endmacro %}


{# A relation under an alias. A test's `model` is a subquery that has one already when the test has a `where`. #}
{% macro _table(relation, alias, where=none) %}
    {% if where or (relation | string).startswith('(') %}
        {% set query %}
            (
                select *
                from {{ relation }}
                {{ 'where ' ~ where if where }}
            ) as {{ alias }}
        {% endset %}
        {% do return(query | trim) %}
    {% endif %}
    {% do return(relation ~ ' as ' ~ alias) %}
{% endmacro %}


{# A list of dicts as a query. `types` gives each column's name and type. #}
{% macro _rows(rows, types) %}
    {% set lines = [] %}
    {% for row in rows or [{}] %}
        {% set cells = [] %}
        {% for name in types %}
            {#- A call costs dbt far more than this test, and there are thousands of cells. #}
            {% set text = row.get(name) | string %}
            {% do cells.append('null' if row.get(name) is none
                else vouch.literal(text) if "'" in text or '\\' in text or '$' in text else "'" ~ text ~ "'") %}
        {% endfor %}
        {% do lines.append('(' ~ cells | join(', ') ~ ')') %}
    {% endfor %}
    select {% for name, type in types.items() %}cast({{ name }} as {{ vouch._type(type) }}) as {{ name }}{{ ', ' if not loop.last }}{% endfor %}
    from (values {{ lines | join(',\n') }}) as vouch_rows ({{ types | join(', ') }})
    {{ 'where false' if not rows }}
{% endmacro %}
