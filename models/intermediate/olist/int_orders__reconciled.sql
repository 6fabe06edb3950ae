with orders as (
    select * from {{ ref('stg_olist__orders') }}
    where not is_quarantined
),

customers as (
    select * from {{ ref('int_customers__prep') }}
),

sold as (
    select
        order_id,
        count(*) as item_count,
        count(case when not is_verified then 1 end) as unverified_item_count,
        sum(price_brl) as revenue_brl,
        sum(case when is_verified then price_brl end) as verified_revenue_brl,
        sum(freight_value_brl) as freight_value_brl
    from {{ ref('int_sales__order_items_joined') }}
    group by order_id
),

paid as (
    select
        order_id,
        count(*) as payment_count,
        sum(payment_value_brl) as paid_brl
    from {{ ref('stg_olist__order_payments') }}
    where not is_quarantined
    group by order_id
),

joined as (
    select
        orders.order_id,
        orders.customer_id,
        customers.user_sk,
        customers.order_sequence_number,
        customers.zip_prefix as customer_zip_prefix,
        customers.state as customer_state,
        orders.order_status,
        orders.purchased_at,
        orders.approved_at,
        orders.shipped_at,
        orders.delivered_at,
        orders.promised_at,
        orders.was_delivered,
        orders.unreadable_values,
        orders._loaded_at,
        coalesce(sold.item_count, 0) as item_count,
        coalesce(sold.unverified_item_count, 0) as unverified_item_count,
        coalesce(sold.revenue_brl, 0) as revenue_brl,
        coalesce(sold.verified_revenue_brl, 0) as verified_revenue_brl,
        coalesce(sold.freight_value_brl, 0) as freight_value_brl,
        coalesce(paid.payment_count, 0) as payment_count,
        coalesce(paid.paid_brl, 0) as paid_brl
    from orders
    left join customers on orders.order_id = customers.order_id
    left join sold on orders.order_id = sold.order_id
    left join paid on orders.order_id = paid.order_id
)

-- greatest() skips NULLs, so each step is compared with the latest earlier one that has a time.
{% set steps_are_in_order %}
    approved_at >= purchased_at
    and shipped_at >= greatest(purchased_at, approved_at)
    and delivered_at >= greatest(purchased_at, approved_at, shipped_at)
{% endset %}

{{ vouch.apply_rules('joined', key='order_id', action='note', rules=[
    vouch.holds('unverified_item_count = 0', name='has_unverified_items', action='flag',
        description="Every one of the order's lines is verified.",
        remedy='See the reasons on its lines in fct_order_items.'),
    vouch.holds(steps_are_in_order, allow_null=true, name='has_steps_out_of_order', owner='logistics',
        description='Purchase, approval, hand-over and delivery happen in that order.',
        remedy="Correct the order's times from the carrier's record."),
    vouch.required('purchased_at', name='has_no_purchase_date',
        description='The order has a purchase time, which places it in a month.'),
    vouch.in_range('item_count', min=1, name='has_no_items',
        description='The order has at least one line.', remedy='Deliver its lines, if it had any.'),
    vouch.in_range('payment_count', min=1, name='has_no_payment', owner='finance',
        description='The order has at least one payment.', remedy='Deliver its payment, or collect it.'),
    vouch.holds('abs(paid_brl - revenue_brl - freight_value_brl) <= 0.01',
        where='item_count > 0 and payment_count > 0', name='has_payment_difference', owner='finance',
        description='Payments equal price plus freight, to a cent.',
        remedy='Look for instalment interest, a discount or a missing line.'),
    vouch.required('user_sk', name='has_unknown_customer',
        description='The order belongs to a known person.', remedy='Deliver the missing customer.'),
    vouch.is_readable('orders'),
]) }}
