with subscriptions as (
    select * from {{ ref('stg_subscriptions__subscriptions') }}
    where not is_quarantined
),

-- An end date is not included, so a subscription is gone by the end of the month that holds it.
changes as (
    select
        account_id,
        start_date as changed_on,
        {{ arr_of('mrr_amount') }} as arr_change
    from subscriptions
    union all
    select
        account_id,
        end_date as changed_on,
        -{{ arr_of('mrr_amount') }} as arr_change
    from subscriptions
    where end_date is not null
),

monthly as (
    select
        account_id,
        cast(date_trunc('month', changed_on) as date) as month,
        sum(arr_change) as arr_change
    from changes
    group by account_id, cast(date_trunc('month', changed_on) as date)
),

balances as (
    select
        *,
        sum(arr_change) over (partition by account_id order by month) as ending_arr
    from monthly
)

select
    account_id,
    month,
    arr_change,
    ending_arr,
    case
        when arr_change = 0 then 'none'
        when ending_arr = arr_change then 'new'
        when ending_arr = 0 then 'churn'
        when arr_change > 0 then 'expansion'
        else 'contraction'
    end as movement
from balances
