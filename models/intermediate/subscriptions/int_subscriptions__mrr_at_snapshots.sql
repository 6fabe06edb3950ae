select
    snapshots.snapshot_date,
    coalesce(sum(subscriptions.mrr_amount), 0) as mrr
from {{ ref('stg_subscriptions__stripe_mrr') }} as snapshots
left join {{ ref('stg_subscriptions__subscriptions') }} as subscriptions
    on
        not subscriptions.is_quarantined
        and snapshots.snapshot_date >= subscriptions.start_date
        and snapshots.snapshot_date < coalesce(subscriptions.end_date, date '9999-12-31')
where not snapshots.is_quarantined
group by snapshots.snapshot_date
