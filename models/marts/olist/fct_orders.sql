select
    order_id,
    customer_id,
    user_sk,
    cast(order_sequence_number as bigint) as order_sequence_number,
    order_sequence_number > 1 as is_repeat,
    customer_zip_prefix,
    customer_state,
    order_status,
    purchased_at,
    approved_at,
    shipped_at,
    delivered_at,
    promised_at,
    -- The promise is a day, stored as its midnight, so a delivery during that day is on time.
    cast(delivered_at as date) > cast(promised_at as date) as is_late,
    item_count,
    cast(revenue_brl as decimal(18, 2)) as revenue_brl,
    cast(verified_revenue_brl as decimal(18, 2)) as verified_revenue_brl,
    cast(freight_value_brl as decimal(18, 2)) as freight_value_brl,
    cast(paid_brl as decimal(18, 2)) as paid_brl,
    cast(paid_brl - revenue_brl - freight_value_brl as decimal(18, 2)) as payment_difference_brl,
    case
        when paid_brl = revenue_brl + freight_value_brl then 'paid in full'
        when has_no_items then 'paid with no items'
        when has_no_payment then 'unpaid'
        when paid_brl > revenue_brl + freight_value_brl then 'overpaid'
        else 'underpaid'
    end as payment_status,
    has_unverified_items,
    has_steps_out_of_order,
    not was_delivered as has_no_delivery_date,
    has_no_purchase_date,
    has_no_items,
    has_no_payment,
    has_payment_difference,
    has_unknown_customer,
    has_unreadable_value,
    is_verified,
    quality_issue_reason,
    _loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from {{ ref('int_orders__reconciled') }}
