with orders as (
    select * from {{ ref('int_orders__reconciled') }}
),

-- An export says nothing of the days after it was made, so its newest event stands in for today.
newest_event as (
    select max(greatest(purchased_at, approved_at, shipped_at, delivered_at)) as known_until
    from orders
    where greatest(purchased_at, approved_at, shipped_at, delivered_at) <= {{ vouch.now() }}
),

awaited as (
    select
        orders.*,
        case
            when
                not orders.was_delivered and orders.order_status <> 'delivered'
                and not {{ is_cancelled('orders.order_status') }}
                then {{ days_between('orders.promised_at', 'newest_event.known_until') }}
        end as days_past_promise
    from orders
    cross join newest_event
)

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
    coalesce(days_past_promise > 0, false) as is_overdue,
    case when days_past_promise > 0 then days_past_promise end as days_overdue,
    item_count,
    cast(revenue_brl as decimal(18, 2)) as revenue_brl,
    cast(case when {{ is_cancelled('order_status') }} then 0 else revenue_brl end as decimal(18, 2))
        as net_sales_brl,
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
from awaited
