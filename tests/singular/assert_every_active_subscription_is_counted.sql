{{ config(meta={
    'relation': 'fct_arr_waterfall',
    'scope': 'aggregate',
    'basis': 'source',
    'remedy': 'Check the join between months and subscriptions in fct_arr_waterfall.',
}) }}

-- Summed the other way round: each subscription's ARR times the month ends that it spans.
with months as (
    select
        coalesce(sum(ending_arr), 0) as counted_arr_months,
        max(12 * year(month) + month(month)) + 1 as after_last
    from {{ ref('fct_arr_waterfall') }}
),

spans as (
    select
        round(12 * mrr_amount, 2) as arr,
        12 * year(start_date) + month(start_date) as first_counted,
        12 * year(end_date) + month(end_date) as first_not_counted
    from {{ ref('stg_subscriptions__subscriptions') }}
    where not is_quarantined and date_trunc('month', start_date) <= {{ vouch.now() }}
),

compared as (
    select
        months.counted_arr_months,
        sum(spans.arr * (least(spans.first_not_counted, months.after_last) - spans.first_counted))
            as subscribed_arr_months
    from months
    cross join spans
    group by months.counted_arr_months
)

select * from compared
where counted_arr_months is distinct from subscribed_arr_months
