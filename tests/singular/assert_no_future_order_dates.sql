{{ config(meta={
    'remedy': "Correct the date at the source, or check the export's time zone and --as-of.",
}) }}

select
    order_id,
    purchased_at,
    approved_at,
    shipped_at,
    delivered_at
from {{ ref('fct_orders') }}
where greatest(purchased_at, approved_at, shipped_at, delivered_at) > {{ vouch.now() }}
