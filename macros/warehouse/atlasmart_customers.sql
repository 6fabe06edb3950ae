{# What makes a customer bad, by reason. The dimension's flags and the assertion both use it. #}
{% macro customer_conditions(types=['business', 'individual']) %}
    {% do return({
        'missing_email': 'email_address is not null',
        'invalid_customer_type': "customer_type in ('" ~ types | join("', '") ~ "')",
        'duplicate_id': 'count(*) over (partition by customer_id, valid_from) = 1',
    }) %}
{% endmacro %}
