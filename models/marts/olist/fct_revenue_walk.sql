with received as (
    select
        {{ vouch.parse('price', 'money') }} as price_brl,
        _is_current
    from {{ source('olist', 'order_items') }}
),

items as (
    select * from {{ ref('fct_order_items') }}
),

to_verified as (
    select
        1 as stage,
        'Received from the source' as step,
        price_brl as amount_brl
    from received
    where _is_current
    union all
    select
        2 as stage,
        'Quarantined: ' || quality_issue_reason as step,
        -price_brl as amount_brl
    from {{ ref('stg_olist__order_items') }}
    where is_quarantined
    union all
    select
        3 as stage,
        'At risk: ' || quality_issue_reason as step,
        -price_brl as amount_brl
    from items
    where not is_verified
),

to_payments as (
    select
        1 as stage,
        'Price plus freight' as step,
        coalesce(price_brl, 0) + coalesce(freight_value_brl, 0) as amount_brl
    from items
    union all
    select
        2 as stage,
        'Orders ' || payment_status as step,
        payment_difference_brl as amount_brl
    from {{ ref('fct_orders') }}
    where payment_status <> 'paid in full'
    union all
    select
        3 as stage,
        'Sold on unknown orders' as step,
        -coalesce(price_brl, 0) - coalesce(freight_value_brl, 0) as amount_brl
    from items
    where has_unknown_order
    union all
    select
        3 as stage,
        'Paid on unknown orders' as step,
        payment_value_brl as amount_brl
    from {{ ref('fct_payments') }}
    where has_unknown_order
),

movements as (
    select
        'to verified revenue' as walk,
        *
    from to_verified
    union all
    select
        'to payments' as walk,
        *
    from to_payments
),

steps as (
    select
        walk,
        step,
        row_number() over (partition by walk order by stage, step) as step_number,
        count(*) as row_count,
        coalesce(sum(amount_brl), 0) as amount_brl
    from movements
    group by walk, stage, step
)

select
    steps.walk,
    cast(steps.step_number as bigint) as step_number,
    steps.step,
    steps.row_count,
    cast(steps.amount_brl as decimal(18, 2)) as amount_brl,
    cast(sum(steps.amount_brl) over (partition by steps.walk order by steps.step_number) as decimal(18, 2))
        as running_total_brl,
    (select max(items._source_loaded_at) from items) as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from steps
