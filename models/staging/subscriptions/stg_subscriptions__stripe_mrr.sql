with parsed as (
    {{ vouch.parse_columns(source('subscriptions', 'stripe_mrr'), {
        'snapshot_date': 'date',
        'mrr': rate_type(),
    }) }}
),

renamed as (
    select
        parsed_snapshot_date as snapshot_date,
        parsed_mrr as mrr,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'subscriptions', 'stripe_mrr', grain=['snapshot_date'],
    amount='mrr', amount_type=rate_type()) }}
