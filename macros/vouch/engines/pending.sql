{% macro _pending_dialect() %}
    {% do return({}) %}
{% endmacro %}
