{# Returns each bad customer with its reasons. #}
{% test customers_are_valid(model, allow_unknown=false) %}
    {% set conditions = customer_conditions(['business', 'individual', 'unknown']) if allow_unknown else customer_conditions() %}
    {{ vouch.test_assertions(model, conditions, key='customer_id', **kwargs) }}
{% endtest %}
