{# An Olist order that will never be fulfilled. One whose status is unknown is not taken for such. #}
{% macro is_cancelled(status) -%}
    coalesce({{ status }} in ('canceled', 'unavailable'), false)
{%- endmacro %}
