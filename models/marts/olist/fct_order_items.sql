select
    order_id,
    order_item_id,
    product_id,
    seller_id,
    order_status,
    purchased_at,
    ship_by_at,
    price_brl,
    cast(case when {{ is_cancelled('order_status') }} then 0 else price_brl end as decimal(18, 2))
        as net_sales_brl,
    freight_value_brl,
    has_missing_product,
    has_invalid_price,
    has_timestamp_violation,
    has_duplicate_review,
    has_unknown_order,
    has_unknown_seller,
    has_unreadable_value,
    is_verified,
    quality_issue_reason,
    _loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from {{ ref('int_sales__order_items_joined') }}
