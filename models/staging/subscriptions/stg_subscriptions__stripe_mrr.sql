with typed as (
    {{ vouch.delivered_rows('subscriptions', 'stripe_mrr', types={
        'snapshot_date': 'date',
        'mrr': rate_type(),
    }) }}
)

{{ vouch.apply_delivery_rules('typed', 'subscriptions', 'stripe_mrr', grain=['snapshot_date'],
    amount='mrr', amount_type=rate_type()) }}
