{# On an engine that has no file here, portable-looking SQL could give wrong verdicts, so it is refused. #}

{% macro _refuse_engine() %}
    {% set names = [
        'dialect', 'quote_text', 'full_match', 'describe', 'type_name', 'column_types', 'in_steps', 'creating_schema',
        'replacing', 'rewriting', 'updating', 'as_hook',
    ] %}
    {% set prefix = adapter.type() ~ '__' %}
    {% do exceptions.raise_compiler_error(
        'vouch runs on DuckDB, PostgreSQL and Spark, and the target is ' ~ adapter.type() ~ '. To add that engine, write these '
        ~ "macros, as vouch's docs/engines.md describes: " ~ prefix ~ names | join(', ' ~ prefix) ~ '.'
    ) %}
{% endmacro %}


{% macro default__dialect() %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__quote_text(text) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__full_match(text, pattern) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__describe(relation) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__type_name(type) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__column_types(relation, schema, table) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__in_steps(steps, query) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__creating_schema(schema) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__replacing(relation, query) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__rewriting(relation, query) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__updating(relation, columns, query) %}{% do vouch._refuse_engine() %}{% endmacro %}
{% macro default__as_hook(statements) %}{% do vouch._refuse_engine() %}{% endmacro %}
