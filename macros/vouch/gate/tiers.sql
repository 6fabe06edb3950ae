{% macro _tier_by_basis() %}
    {% do return({
        'absolute': 'stop',
        'source': 'stop',
        'production': 'pause',
        'reconciliation': 'pause',
        'temporal': 'pause',
        'human': 'go',
    }) %}
{% endmacro %}


{# A rule has already dealt with its rows, so it has a tier only above a tolerance. #}
{% macro _rule_tier(rule) %}
    {% if rule.get('probation') or not rule.get('tolerance') %}
        {% do return('go') %}
    {% endif %}
    {% do return(rule.get('tier') or vouch._tier_by_basis()[rule.basis]) %}
{% endmacro %}


{# In order: probation, a declared tier, a severity that the user wrote, the layer, and the basis. #}
{% macro _test_tier(test, labels, tested) %}
    {% set warns_only = test.config.severity | lower == 'warn' %}
    {% if labels.get('probation') or warns_only and not labels.is_labelled %}
        {% do return('go') %}
    {% elif labels.get('tier') %}
        {% do vouch._expect_one_of(test.name, 'tier', labels.tier, ['stop', 'pause', 'go']) %}
        {% do return('go' if warns_only and labels.tier == 'stop' else labels.tier) %}
    {% elif not warns_only and vouch._has_written_severity(test) %}
        {% do return('stop') %}
    {% endif %}
    {% set is_raw = tested and tested.resource_type == 'source' %}
    {% set is_mart_structure = tested and vouch._is_mart(tested) and labels.get('is_structural') %}
    {% set tier = vouch._tier_by_basis()[labels.basis] %}
    {% do return('go' if is_raw or is_mart_structure or warns_only and tier == 'stop' else tier) %}
{% endmacro %}


{# dbt's own default is the upper-case ERROR. #}
{% macro _has_written_severity(test) %}
    {% do return(test.config.severity != 'ERROR' or 'severity' in (test.get('unrendered_config') or {})) %}
{% endmacro %}


{# dbt warns both for a pause and for failures that stay below a test's error_if. To tell them apart,
   the gate applies error_if to the number of failures. It cannot apply one that reads the test's
   rows: a warning is then go under a stop, since dbt would have failed, and otherwise has its tier. #}
{% macro _threshold(test, tier) %}
    {% set error_if = test.config.error_if %}
    {% if test.config.severity | lower == 'warn' %}
        {% do return(none) %}
    {% elif modules.re.fullmatch('(?i)([-+*<>=!(),.0-9 ]|between|and|not|in)+', error_if) %}
        {% do return(error_if) %}
    {% endif %}
    {% do return('is null' if tier == 'stop' else none) %}
{% endmacro %}
