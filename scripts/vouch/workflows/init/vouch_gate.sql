{# Gives every test in this project vouch's tiers and waivers. #}
{% macro default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) %}
    {{ vouch.gated_test_sql(main_sql, fail_calc, warn_if, error_if) }}
{% endmacro %}
