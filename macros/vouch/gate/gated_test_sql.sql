{# Stands in for dbt's get_test_sql, so that tiers and waivers hold for every test in a project:
   waived findings are not counted, and only a stop is an error. #}
{% macro gated_test_sql(main_sql, fail_calc, warn_if, error_if) %}
    {% do vouch._refuse_toothless_config() %}
    {% set check = vouch._test_check(model) %}
    {% set declared = vouch._meta(model).get('vouch', {}) %}
    {% set fails = fail_calc ~ ' ' ~ error_if %}
    select
        {{ fail_calc }} as failures,
        ({{ fail_calc }} {{ warn_if }}) or ({{ fails }}) as should_warn,
        {{ fails if check.tier == 'stop' else 'false' }} as should_error
    {% if vouch._may_be_waived(check, declared) %}
    from ({{ vouch._with_waivers(main_sql, check, declared) }}) as dbt_internal_test
    where not vouch_is_waived
    {% else %}
    from (
        {{ main_sql }}
    ) as dbt_internal_test
    {% endif %}
{% endmacro %}
