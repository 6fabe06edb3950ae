with parsed as (
    {{ vouch.parse_columns(source('olist', 'orders'), {
        'order_purchase_timestamp': 'timestamp',
        'order_approved_at': 'timestamp',
        'order_delivered_carrier_date': 'timestamp',
        'order_delivered_customer_date': 'timestamp',
        'order_estimated_delivery_date': 'timestamp',
    }) }}
),

renamed as (
    select
        order_id,
        customer_id,
        lower(order_status) as order_status,
        parsed_order_purchase_timestamp as purchased_at,
        parsed_order_approved_at as approved_at,
        parsed_order_delivered_carrier_date as shipped_at,
        parsed_order_delivered_customer_date as delivered_at,
        parsed_order_estimated_delivery_date as promised_at,
        order_approved_at is not null as was_approved,
        order_delivered_carrier_date is not null as was_shipped,
        order_delivered_customer_date is not null as was_delivered,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'olist', 'orders', grain=['order_id'], action='quarantine', rules=[
    vouch.ids_are_whole('orders', ['order_id', 'customer_id']),
]) }}
