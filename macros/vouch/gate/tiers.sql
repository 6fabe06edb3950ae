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


{# In order: probation, a declared tier, the layer, and the basis. #}
{% macro _test_tier(test, labels, tested) %}
    {% set warns_only = test.config.severity | lower == 'warn' %}
    {% if labels.get('probation') %}
        {% do return('go') %}
    {% elif labels.get('tier') %}
        {% do vouch._expect_one_of(test.name, 'tier', labels.tier, ['stop', 'pause', 'go']) %}
        {% do return('go' if warns_only and labels.tier == 'stop' else labels.tier) %}
    {% endif %}
    {% set is_raw = tested and tested.resource_type == 'source' %}
    {% set is_mart_structure = tested and vouch._is_mart(tested) and labels.get('is_structural') %}
    {% set tier = vouch._tier_by_basis()[labels.basis] %}
    {% do return('go' if is_raw or is_mart_structure or warns_only and tier == 'stop' else tier) %}
{% endmacro %}
