{# Types, and what a test knows of its columns'.

   `types` maps a value's SQL to its family: text, integer, decimal, float, boolean, date, timestamp,
   instant (a timestamp with a zone), list, json, enum or other. A test leaves out the guards that
   the family makes needless. A value that is not in `types` gets SQL that is right for any type:
   a rule's input is often a CTE, and a test may be compiled before its model is built. #}

{# The engine's name for string, double or timestamp. Every other type keeps its name. #}
{% macro _type(name) %}
    {% do return(vouch._sql(name) if name in ['string', 'double', 'timestamp'] else name) %}
{% endmacro %}


{% macro _as_text(value, types={}) -%}
    {% if types.get(value) == 'text' %}{{ value }}{% else %}cast({{ value }} as {{ vouch._sql('string') }}){% endif %}
{%- endmacro %}


{% macro _as_double(value) -%}
    cast({{ value }} as {{ vouch._sql('double') }})
{%- endmacro %}


{# The columns of a relation, in order, as a dict that the caller may add to. #}
{% macro _types_of(relation) %}
    {% set table = vouch._stored_relation(relation) if execute else none %}
    {% do return(dict(vouch._look_up_types(table)) if table else {}) %}
{% endmacro %}


{# Once for each relation and command. A relation's tests are compiled after it is built. #}
{% macro _look_up_types(table) %}
    {% set known = graph.setdefault('vouch_types', {}).setdefault(invocation_id ~ table.render(), {}) %}
    {% if not known %}
        {% set found, precise = {}, [] %}
        {% for column in adapter.get_columns_in_relation(table) %}
            {% do found.update({vouch._quoted(column.name): vouch._family(column.dtype | lower)}) %}
            {% do precise.append(vouch._quoted(column.name)) if column.dtype == 'numeric' and column.numeric_precision %}
        {% endfor %}
        {% do graph.vouch_types.update({'precise ' ~ table.render(): precise}) %}
        {% do known.update(found) %}
    {% endif %}
    {% do return(known) %}
{% endmacro %}


{# Whether a column that was looked up is a numeric of a stated number of digits, which cannot hold infinity. #}
{% macro _has_precision(relation, column) %}
    {% set table = vouch._stored_relation(relation) %}
    {% do return(table and column in graph.vouch_types['precise ' ~ table.render()]) %}
{% endmacro %}


{% macro _family(type) %}
    {% set families = graph.setdefault('vouch_families', {}) %}
    {% if type not in families %}
        {% set patterns = {
            'list': 'array.*|.*]',
            'instant': vouch._sql('instant'),
            'timestamp': 'timestamp(_ntz| without time zone)?',
            'text': '(text|string|varchar|character varying)([(][0-9]+[)])?',
            'integer': 'u?(tiny|small|big|huge)?int(eger)?',
            'decimal': '(decimal|numeric)([(].*[)])?',
            'float': 'real|float|double( precision)?',
            'boolean': 'boolean',
            'date': 'date',
            'json': 'jsonb?',
            'enum': 'enum[(].*|user-defined',
        } %}
        {% set matching = [] %}
        {% for family, pattern in patterns.items() if modules.re.fullmatch(pattern, type) %}
            {% do matching.append(family) %}
        {% endfor %}
        {% do families.update({type: matching | first | default('other')}) %}
    {% endif %}
    {% do return(families[type]) %}
{% endmacro %}


{# The table or view behind a test's `model`, which is a subquery when the test has a `where`.
   There is none behind an ephemeral model or a source in a file. #}
{% macro _stored_relation(relation) %}
    {% if relation is not string %}
        {% do return(none if relation.is_cte or relation.get('external') else relation) %}
    {% endif %}
    {% set node = vouch._tested_node(model) if execute and model.resource_type == 'test' else none %}
    {% if node and node.get('relation_name') and relation.startswith('(select * from ' ~ node.relation_name ~ ' where ') %}
        {% do return(api.Relation.create(node.database, node.schema, node.get('alias') or node.identifier)) %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}
