with parsed as (
    {{ vouch.parse_columns(source('olist', 'order_items'), {
        'order_item_id': 'integer',
        'shipping_limit_date': 'timestamp',
        'price': 'money',
        'freight_value': 'money',
    }) }}
),

renamed as (
    select
        order_id,
        parsed_order_item_id as order_item_id,
        product_id,
        seller_id,
        parsed_shipping_limit_date as ship_by_at,
        parsed_price as price_brl,
        parsed_freight_value as freight_value_brl,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'olist', 'order_items', grain=['order_id', 'order_item_id'],
    amount='price_brl', raw_amount='price', action='quarantine', rules=[
    vouch.ids_are_whole('order_items', ['order_id', 'product_id', 'seller_id']),
]) }}
