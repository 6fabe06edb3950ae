{# A rate has more decimals than a payment: 1,000 a year is 83.3333 a month. Ten digits before the
   point leave the marts room for the sum. #}
{% macro rate_type() %}
    {% do return('decimal(28,18)') %}
{% endmacro %}


{# Rounded for each subscription, as its invoice is, so that every sum of ARR is in whole cents. #}
{% macro arr_of(mrr) -%}
    cast(round(12 * {{ mrr }}, 2) as decimal(18, 2))
{%- endmacro %}
