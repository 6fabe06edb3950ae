with typed as (
    {{ vouch.delivered_rows('subscriptions', 'subscriptions', types={
        'start_date': 'date',
        'end_date': 'date',
        'mrr_amount': rate_type(),
    }) }}
)

-- The waterfall has no place for a subscription without an account, a period or an amount.
{{ vouch.apply_delivery_rules('typed', 'subscriptions', 'subscriptions', grain=['subscription_id'],
    amount='mrr_amount', amount_type=rate_type(), action='quarantine', rules=[
    vouch.required(['account_id', 'start_date'],
        name='subscription_is_complete', flag='has_missing_value'),
    vouch.in_range('mrr_amount', min=0, name='has_invalid_mrr'),
    vouch.compares('start_date', '<=', 'end_date', allow_null=true, name='has_end_before_start'),
    vouch.is_readable('subscriptions', action='quarantine'),
    vouch.ids_are_whole('subscriptions', ['subscription_id', 'account_id']),
    vouch.text_is_legible('subscriptions', ['subscription_id', 'account_id'], action='quarantine'),
]) }}
