{{ config(meta={
    'owner': 'finance',
    'remedy': 'Correct the line in the marketplace. A refund is not a negative sale.',
}) }}

select
    order_id,
    order_item_id,
    price_brl,
    freight_value_brl
from {{ ref('fct_order_items') }}
where price_brl < 0 or freight_value_brl < 0
