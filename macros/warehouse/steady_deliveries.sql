{# A staging model's latest delivery against the last ten that were published. Ten rows more or
   fewer are always allowed, since a small batch varies by far more than a fifth. Both only warn,
   since a busy day moves them too: it is the comparison of the marts that holds a build. #}
{% test row_count_is_steady(model) %}
    {{ vouch.test_stays_steady(model, measure='row_count', max_change='20%', within=10, version='_delivery', tier='go') }}
{% endtest %}


{% test null_rates_are_steady(model, columns) %}
    {{ vouch.test_stays_steady(model, columns=columns, measure='null_share', within=0.05, version='_delivery', tier='go') }}
{% endtest %}
