with payments as (
    select
        paid.order_id,
        paid.payment_sequential,
        orders.purchased_at,
        paid.payment_type,
        paid.payment_installments,
        paid.payment_value_brl,
        paid.unreadable_values,
        paid._loaded_at
    from {{ ref('stg_olist__order_payments') }} as paid
    left join {{ ref('stg_olist__orders') }} as orders
        on paid.order_id = orders.order_id and not orders.is_quarantined
    where not paid.is_quarantined
),

judged as (
    {{ vouch.apply_rules('payments', key=['order_id', 'payment_sequential'],
        amount='payment_value_brl', action='note', owner='finance', rules=[
        vouch.in_range('payment_value_brl', min=0, name='has_invalid_payment', action='flag',
            description='The amount paid is readable and not negative.'),
        vouch.holds('payment_value_brl <> 0', allow_null=true, name='is_zero_payment', scope='column',
            description='Something was paid.'),
        vouch.in_range('payment_installments', min=1, name='has_no_installments',
            description='The payment has at least one instalment.'),
        vouch.in_set('payment_type', ['credit_card', 'debit_card', 'boleto', 'voucher'],
            name='has_undefined_payment_type'),
        vouch.references('order_id', ref('stg_olist__orders'), 'order_id',
            to_where='not is_quarantined', name='payment_order_known', flag='has_unknown_order'),
        vouch.is_readable('order_payments'),
    ]) }}
)

select
    order_id,
    payment_sequential,
    payment_type,
    payment_installments,
    payment_value_brl,
    has_invalid_payment,
    is_zero_payment,
    has_no_installments,
    has_undefined_payment_type,
    has_unknown_order,
    has_unreadable_value,
    is_verified,
    quality_issue_reason,
    purchased_at,
    _loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from judged
