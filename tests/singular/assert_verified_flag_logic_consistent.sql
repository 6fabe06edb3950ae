{{ config(meta={
    'remedy': 'Check the rules in int_sales__order_items_joined.',
}) }}

-- Checks the verdict against the flags, and a verified line against the other marts.
with lines as (
    select
        items.order_id,
        items.order_item_id,
        items.is_verified,
        items.quality_issue_reason,
        items.has_missing_product or items.has_invalid_price or items.has_timestamp_violation
        or items.has_duplicate_review or items.has_unknown_order or items.has_unknown_seller
            as is_flagged,
        items.price_brl > 0
        and items.freight_value_brl >= 0
        and products.product_id is not null
        and sellers.seller_id is not null
        and orders.order_id is not null
        and coalesce(
            orders.delivered_at >= greatest(orders.purchased_at, orders.approved_at, orders.shipped_at),
            orders.order_status is distinct from 'delivered'
        ) as is_sound
    from {{ ref('fct_order_items') }} as items
    left join {{ ref('fct_orders') }} as orders on items.order_id = orders.order_id
    left join {{ ref('dim_products') }} as products on items.product_id = products.product_id
    left join {{ ref('dim_sellers') }} as sellers on items.seller_id = sellers.seller_id
)

select
    order_id,
    order_item_id,
    is_verified,
    quality_issue_reason
from lines
where
    is_verified is distinct from (not is_flagged)
    or (is_verified and is_sound is not true)
    or (not is_verified and quality_issue_reason is null)
