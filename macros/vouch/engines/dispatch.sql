{# Where the engines differ. Every other macro writes portable SQL. #}

{# The engine's SQL for one of the entries in its dialect, with the arguments put in. A build asks
   thousands of times, so the dialect is dispatched once. #}
{% macro _sql(name) %}
    {% do return((graph.vouch_dialect if execute and 'vouch_dialect' in graph else vouch._dialect())[name].format(*varargs)) %}
{% endmacro %}


{% macro _dialect() %}
    {% set dialect = adapter.dispatch('dialect', 'vouch')() %}
    {% do graph.update(vouch_dialect=dialect) if execute %}
    {% do return(dialect) %}
{% endmacro %}


{% macro _quote_text(text) %}
    {% do return(adapter.dispatch('quote_text', 'vouch')(text)) %}
{% endmacro %}


{# Whether the whole of `text` matches a pattern in RE2's syntax. #}
{% macro _full_match(text, pattern) %}
    {% do return(adapter.dispatch('full_match', 'vouch')(text, pattern)) %}
{% endmacro %}


{# A relation's column_name, column_type and column_position, as a query. #}
{% macro _describe(relation) %}
    {% do return(adapter.dispatch('describe', 'vouch')(relation)) %}
{% endmacro %}


{# The name that `_describe` gives to a type, as SQL. #}
{% macro _type_name(type) %}
    {% do return(adapter.dispatch('type_name', 'vouch')(type)) %}
{% endmacro %}


{# A built relation's columns as pairs of name and type, or none of them if it does not exist. #}
{% macro _column_types(relation, schema, table) %}
    {% do return(adapter.dispatch('column_types', 'vouch')(relation, schema, table)) %}
{% endmacro %}


{# A query that reads named steps, each of which is worked out once. #}
{% macro _in_steps(steps, query) %}
    {% do return(adapter.dispatch('in_steps', 'vouch')(steps, query)) %}
{% endmacro %}


{# The statement that makes a schema, unless it exists. #}
{% macro _creating_schema(schema) %}
    {% do return(adapter.dispatch('creating_schema', 'vouch')(schema)) %}
{% endmacro %}


{# The statements that make `relation` a table of the query's rows, whether or not it exists. #}
{% macro _replacing(relation, query) %}
    {% do return(adapter.dispatch('replacing', 'vouch')(relation, query)) %}
{% endmacro %}


{# The same for a table that exists, and a query that reads it. #}
{% macro _rewriting(relation, query) %}
    {% do return(adapter.dispatch('rewriting', 'vouch')(relation, query)) %}
{% endmacro %}


{# The statements that set `columns` of a table from a query of all its rows and their vouch_row_id. #}
{% macro _updating(relation, columns, query) %}
    {% do return(adapter.dispatch('updating', 'vouch')(relation, columns, query)) %}
{% endmacro %}


{# Several statements as the body of one hook. #}
{% macro _as_hook(statements) %}
    {% do return(adapter.dispatch('as_hook', 'vouch')(statements)) %}
{% endmacro %}
