{# The columns that a user's SQL expression names. Without their types, any of its words may be one. #}

{% macro _names_in(expression) %}
    {% set names = [] %}
    {% set quote = adapter.quote('')[0] %}
    {% set pattern = "'[^']*'|--.*|Q((?:[^Q]|QQ)+)Q|([^\\W\\d]\\w*)".replace('Q', quote) %}
    {% for quoted, bare in modules.re.findall(pattern, expression) if quoted or bare %}
        {% do names.append(quoted.replace(quote ~ quote, quote) or bare | lower) %}
    {% endfor %}
    {% do return(names | unique | list) %}
{% endmacro %}


{# Those of the names that are columns, as SQL and in the relation's order. #}
{% macro _columns_among(names, types) %}
    {% set quote, names, columns = adapter.quote('')[0], names | map('lower') | list, [] %}
    {% for column in types if column[0] == quote and column[1:-1].replace(quote ~ quote, quote) | lower in names %}
        {% do columns.append(column) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# As in gross=10, net=NULL. #}
{% macro _named_values(columns, types) %}
    {% set parts = [] %}
    {% for column in columns %}
        {% set label = ('' if loop.first else ', ') ~ column[1:-1].replace(column[0] * 2, column[0]) ~ '=' %}
        {% do parts.append(vouch.literal(label) ~ ' || ' ~ vouch._text([column], types)) %}
    {% endfor %}
    {% do return(parts | join('\n|| ') or "''") %}
{% endmacro %}


{# True unless one of the names is a column of vouch_row that holds NaN or infinity. #}
{% macro _all_finite(names) %}
    {% set quoted, nulls = [], [] %}
    {% for name in names or ['vouch_anchor'] %}
        {% do quoted.append(vouch._quoted(name)) %}
        {% do nulls.append('null as ' ~ quoted[-1]) %}
    {% endfor %}
    {% do return(vouch._sql('all_finite', vouch._any_name(names), vouch._finite(quoted), nulls | join(', '))) %}
{% endmacro %}


{% macro _any_name(names) %}
    {% set escaped = [] %}
    {% for name in names + ['vouch_anchor'] %}
        {% do escaped.append(modules.re.escape(name)) %}
    {% endfor %}
    {% do return(vouch.literal('(?i)^(?:' ~ escaped | join('|') ~ ')$')) %}
{% endmacro %}


{# The family of a plain count, or of the sum, least or greatest value of one column. None for any other SQL. #}
{% macro _family_of_aggregate(expression, types) %}
    {% set call = modules.re.findall('(?i)^ *(count|sum|min|max) *[(]([^()]*)[)] *$', expression) %}
    {% if not call %}
        {% do return(none) %}
    {% endif %}
    {% set function, argument = call[0][0] | lower, call[0][1] | trim %}
    {% set columns = vouch._columns_among([argument.strip('"`')], types) %}
    {% set family = types[columns[0]] if columns else none %}
    {% do return('integer' if function == 'count' else none if function == 'sum' and family == 'boolean' else family) %}
{% endmacro %}
