{# Lets vouch waive what this project's tests find. Their severities stay as they are written. #}
{% macro default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) %}
    {{ vouch.gated_test_sql(main_sql, fail_calc, warn_if, error_if, as_in_dbt=true) }}
{% endmacro %}
