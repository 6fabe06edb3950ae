{# Stands in for dbt's get_test_sql, so that tiers and waivers hold for every test in a project:
   waived findings are not counted, and only a stop is an error.

   With the var vouch_build_past_failures a stop only warns, so that dbt builds on below it and one
   build shows every finding. The hook records the stop all the same.

   With `as_in_dbt`, a test that carries no label of vouch's fails whenever dbt would fail it. #}
{% macro gated_test_sql(main_sql, fail_calc, warn_if, error_if, as_in_dbt=false) %}
    {% set check = vouch._test_check(model) %}
    {% set is_left_to_dbt = as_in_dbt and not check.is_labelled %}
    {% do vouch._refuse_toothless_config() if not is_left_to_dbt %}
    {% set declared = vouch._meta(model).get('vouch', {}) %}
    {% set fails = fail_calc ~ ' ' ~ error_if if model.config.severity | lower == 'error' else 'false' %}
    {% set is_left_to_the_hook = var('vouch_build_past_failures', false) and check.hook_knows_tier %}
    select
        {{ fail_calc }} as failures,
        ({{ fail_calc }} {{ warn_if }}) or ({{ fails }})
            {% if check.has_verdicts %}or {{ vouch._is_undecided() }}{% endif %}
            as should_warn,
        {{ fails if is_left_to_dbt or check.tier == 'stop' and not is_left_to_the_hook else 'false' }} as should_error
    {% if vouch._may_be_waived(check, declared) %}
    from ({{ vouch._with_waivers(main_sql, check, declared) }}) as dbt_internal_test
    where not vouch_is_waived
    {% else %}
    from (
        {{ main_sql }}
    ) as dbt_internal_test
    {% endif %}
{% endmacro %}
