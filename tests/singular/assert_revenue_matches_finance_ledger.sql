{{ config(meta={
    'relation': 'fct_revenue_monthly',
    'basis': 'production',
    'owner': 'finance',
    'remedy': 'Find the orders that only the export or only the ledger has for that month.',
}) }}

{% set ledger %}
    (select * from {{ ref('stg_olist__finance_ledger') }} where not is_quarantined) as ledger
{% endset %}

-- Finance books a month after it ends, so only the months that its ledger spans are compared.
-- A month that one side leaves out is a month with no revenue.
{% set booked_months %}
    (
        select * from {{ ref('fct_revenue_monthly') }}
        where revenue_brl <> 0
            and month between (select min(month) from {{ ledger }}) and (select max(month) from {{ ledger }})
    ) as booked
{% endset %}

{{ vouch.test_reconciles(
    booked_months, to=ledger, to_where='revenue_brl is distinct from 0',
    measures=['sum(revenue_brl)'], group_by='month',
) }}
