with subscriptions as (
    select * from {{ ref('stg_subscriptions__subscriptions') }}
    where not is_quarantined
),

-- Months after the clock's would be a forecast, however far the contracts run.
span as (
    select
        date_trunc('month', min(start_date)) as first_month,
        least(max(greatest(start_date, end_date)), cast({{ vouch.now() }} as date)) as last_day,
        max(_loaded_at) as _source_loaded_at
    from subscriptions
),

months as (
    select
        {{ vouch.each_period('first_month', 'last_day', 'month', 'date') }} as month,
        _source_loaded_at
    from span
),

-- Worked out from the subscriptions in force, so that the movements have something to agree with.
balances as (
    select
        months.month,
        months._source_loaded_at,
        coalesce(sum({{ arr_of('subscriptions.mrr_amount') }}), 0) as ending_arr
    from months
    left join subscriptions
        on
            last_day(months.month) >= subscriptions.start_date
            and last_day(months.month) < coalesce(subscriptions.end_date, date '9999-12-31')
    group by months.month, months._source_loaded_at
),

movements as (
    select
        month,
        sum(case when movement = 'new' then arr_change end) as new_arr,
        sum(case when movement = 'expansion' then arr_change end) as expansion_arr,
        sum(case when movement = 'contraction' then -arr_change end) as contraction_arr,
        sum(case when movement = 'churn' then -arr_change end) as churned_arr
    from {{ ref('int_subscriptions__account_movements') }}
    group by month
)

select
    balances.month,
    cast(lag(balances.ending_arr, 1, 0) over (order by balances.month) as decimal(18, 2)) as starting_arr,
    cast(coalesce(movements.new_arr, 0) as decimal(18, 2)) as new_arr,
    cast(coalesce(movements.expansion_arr, 0) as decimal(18, 2)) as expansion_arr,
    cast(coalesce(movements.contraction_arr, 0) as decimal(18, 2)) as contraction_arr,
    cast(coalesce(movements.churned_arr, 0) as decimal(18, 2)) as churned_arr,
    cast(balances.ending_arr as decimal(18, 2)) as ending_arr,
    balances._source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from balances
left join movements on balances.month = movements.month
order by balances.month
