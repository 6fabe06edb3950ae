with orders as (
    select * from {{ ref('fct_orders') }}
    where delivered_at is not null
),

-- An order counts once, so one whose sellers are in several states has an origin of its own.
origins as (
    select
        items.order_id,
        case when count(distinct sellers.state) > 1 then 'several' else max(sellers.state) end
            as origin_state,
        max(items.ship_by_at) as ship_by_at
    from {{ ref('fct_order_items') }} as items
    left join {{ ref('dim_sellers') }} as sellers on items.seller_id = sellers.seller_id
    group by items.order_id
),

reviews as (
    select
        order_id,
        avg(review_score) as review_score
    from {{ ref('fct_reviews') }}
    where is_verified
    group by order_id
),

timed as (
    select
        orders.*,
        origins.origin_state,
        reviews.review_score,
        {{ days_between('orders.purchased_at', 'orders.delivered_at') }} as days_to_deliver,
        case
            when orders.is_late then {{ days_between('orders.promised_at', 'orders.delivered_at') }}
            when not orders.is_late then 0
        end as days_late,
        greatest({{ days_between('origins.ship_by_at', 'orders.shipped_at') }}, 0) as hand_over_delay
    from orders
    left join origins on orders.order_id = origins.order_id
    left join reviews on orders.order_id = reviews.order_id
),

shared_out as (
    select
        *,
        case when days_late is not null then least(days_late, hand_over_delay) end as seller_days_late
    from timed
)

select
    order_id,
    origin_state,
    customer_state as destination_state,
    delivered_at,
    days_to_deliver,
    is_late,
    days_late,
    seller_days_late,
    days_late - seller_days_late as carrier_days_late,
    review_score,
    is_verified,
    _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from shared_out
