with items as (
    select * from {{ ref('stg_olist__order_items') }}
    where not is_quarantined
),

orders as (
    select * from {{ ref('stg_olist__orders') }}
    where not is_quarantined
),

-- Judged on every review received, since staging quarantines the repeat.
orders_with_repeated_reviews as (
    select distinct order_id from {{ ref('stg_olist__order_reviews') }}
    where has_duplicate_key
),

joined as (
    select
        items.order_id,
        items.order_item_id,
        items.product_id,
        items.seller_id,
        items.ship_by_at,
        items.price_brl,
        items.freight_value_brl,
        items.unreadable_values,
        orders.order_status,
        orders.purchased_at,
        orders.approved_at,
        orders.shipped_at,
        orders.delivered_at,
        orders.was_approved,
        orders.was_shipped,
        orders.was_delivered,
        orders.order_id is not null as is_order_known,
        repeated.order_id is not null as is_review_repeated,
        items._loaded_at
    from items
    left join orders on items.order_id = orders.order_id
    left join orders_with_repeated_reviews as repeated on items.order_id = repeated.order_id
)

-- A time that was delivered but is unreadable makes its comparison NULL, which fails.
{% set delivery_follows_each_step %}
    delivered_at >= purchased_at
    and (not was_approved or delivered_at >= approved_at)
    and (not was_shipped or delivered_at >= shipped_at)
{% endset %}

{{ vouch.apply_rules('joined', key=['order_id', 'order_item_id'], amount='price_brl', rules=[
    vouch.references('product_id', ref('stg_olist__products'), 'product_id',
        to_where='not is_quarantined', name='has_missing_product', owner='catalogue',
        description='The line names a product that is in the catalogue.'),
    vouch.holds('price_brl > 0 and freight_value_brl >= 0',
        name='has_invalid_price', owner='finance',
        description='The price is above 0 and the freight at least 0, and both are readable.',
        remedy='Correct the price or the freight in the marketplace.'),
    vouch.holds(delivery_follows_each_step, where="was_delivered or order_status = 'delivered'",
        name='has_timestamp_violation', owner='logistics',
        description='A delivered order has a delivery time, not before purchase, approval or hand-over.',
        remedy="Correct the order's times from the carrier's record."),
    vouch.holds('not is_review_repeated', name='has_duplicate_review',
        description='No review is repeated on the order.',
        remedy='Remove the repeated review from the export.'),
    vouch.holds('is_order_known', name='has_unknown_order', scope='column',
        description='The line belongs to an order that was delivered to the warehouse.',
        remedy='Deliver the missing order.'),
    vouch.references('seller_id', ref('stg_olist__sellers'), 'seller_id',
        to_where='not is_quarantined', name='has_unknown_seller',
        description='The line names a known seller.'),
    vouch.is_readable('order_items'),
]) }}
