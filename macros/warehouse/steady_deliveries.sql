{# A staging model's latest delivery against the last ten that were published. Ten rows more or
   fewer are always allowed, since a small batch varies by far more than a fifth. #}
{% test row_count_is_steady(model) %}
    {{ vouch.test_stays_steady(model, measure='row_count', max_change='20%', within=10, version='_delivery') }}
{% endtest %}


{% test null_rates_are_steady(model, columns) %}
    {{ vouch.test_stays_steady(model, columns=columns, measure='null_share', within=0.05, version='_delivery') }}
{% endtest %}
