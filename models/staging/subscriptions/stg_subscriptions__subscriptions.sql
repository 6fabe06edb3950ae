with parsed as (
    {{ vouch.parse_columns(source('subscriptions', 'subscriptions'), {
        'start_date': 'date',
        'end_date': 'date',
        'mrr_amount': rate_type(),
    }) }}
),

renamed as (
    select
        subscription_id,
        account_id,
        parsed_start_date as start_date,
        parsed_end_date as end_date,
        parsed_mrr_amount as mrr_amount,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

-- The waterfall has no place for a subscription without an account, a period or an amount.
{{ vouch.apply_delivery_rules('renamed', 'subscriptions', 'subscriptions', grain=['subscription_id'],
    amount='mrr_amount', amount_type=rate_type(), action='quarantine', rules=[
    vouch.required(['account_id', 'start_date'],
        name='subscription_is_complete', flag='has_missing_value'),
    vouch.in_range('mrr_amount', min=0, name='has_invalid_mrr'),
    vouch.compares('start_date', '<=', 'end_date', allow_null=true, name='has_end_before_start'),
    vouch.is_readable('subscriptions', action='quarantine'),
    vouch.ids_are_whole('subscriptions', ['subscription_id', 'account_id']),
    vouch.text_is_legible('subscriptions', ['subscription_id', 'account_id'], action='quarantine'),
]) }}
