{# The share of the money received that is at risk or quarantined is `at_most` so much. A row of unknown
   amount counts as an average one, and a negative amount by its size. A mere repeat of an accepted
   row hides no money, and does not count. #}
{% test little_money_is_at_risk(model, key, amount, set_aside, at_most) %}
    {% set rows %}
        (
            select is_sound, coalesce(abs({{ amount }}), cast(avg(abs({{ amount }})) over () as decimal(18, 2))) as weight
            from (
                select {{ amount }}, is_verified as is_sound from {{ model }}
                union all
                select {{ amount }}, false from {{ set_aside }} as aside
                where is_quarantined and not exists (
                    select 1 from {{ model }} as kept
                    where {% for name in key %}kept.{{ name }} = aside.{{ name }} and {% endfor %}kept.{{ amount }} = aside.{{ amount }}
                )
            ) as received
        ) as weighed
    {% endset %}
    {% set share = 'coalesce(cast(sum(case when not is_sound then weight end) as double) / nullif(sum(weight), 0), 0)' %}
    {{ vouch.test_metric(rows, expression=share, max=at_most, unit='share', **kwargs) }}
{% endtest %}
