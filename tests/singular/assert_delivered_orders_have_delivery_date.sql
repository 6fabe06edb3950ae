{{ config(meta={
    'owner': 'logistics',
    'remedy': 'Get the date from the carrier, or waive the order if it cannot be had.',
}) }}

-- A date that is there but unreadable is flagged on its row, and is not a missing one.
select
    order_id,
    order_status
from {{ ref('fct_orders') }}
where
    order_status = 'delivered'
    and delivered_at is null
    and (has_no_delivery_date or not has_unreadable_value)
