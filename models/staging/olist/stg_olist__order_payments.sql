with parsed as (
    {{ vouch.parse_columns(source('olist', 'order_payments'), {
        'payment_sequential': 'integer',
        'payment_installments': 'integer',
        'payment_value': 'money',
    }) }}
),

renamed as (
    select
        order_id,
        parsed_payment_sequential as payment_sequential,
        lower(payment_type) as payment_type,
        parsed_payment_installments as payment_installments,
        parsed_payment_value as payment_value_brl,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'olist', 'order_payments', grain=['order_id', 'payment_sequential'],
    amount='payment_value_brl', raw_amount='payment_value', action='quarantine', rules=[
    vouch.ids_are_whole('order_payments', ['order_id']),
]) }}
