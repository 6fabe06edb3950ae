{{ config(severity='warn', meta={
    'owner': 'logistics',
    'remedy': "Correct the order's times from the carrier's record.",
}) }}

select
    order_id,
    purchased_at,
    approved_at,
    shipped_at,
    delivered_at
from {{ ref('fct_orders') }}
where
    purchased_at > least(approved_at, shipped_at, delivered_at)
    or approved_at > least(shipped_at, delivered_at)
    or shipped_at > delivered_at
