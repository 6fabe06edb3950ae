with received as (
    select
        coalesce(sum(case
            when (cast("gross" as text) ~ '^(?:[+-]?(0*[0-9]{1,12}([.][0-9]{0,2}0*)?|[.][0-9]{0,2}0+|[.][0-9]{1,2}))$')
            then cast(cast("gross" as text) as decimal(18,2))
        end), 0) as amount_1,
        count(*) as row_count
    from "shop"."main"."raw_orders"
),

parts as (
    select
        sum("gross") as amount_1,
        count(*) as row_count
    from "shop"."main"."orders"
    union all
    select
        sum("gross") as amount_1,
        count(*) as row_count
    from "shop"."main"."orders_judged"
    where is_quarantined
),

kept as (
    select
        coalesce(sum(amount_1), 0) as amount_1,
        sum(row_count) as row_count
    from parts
),

judged as (
    select
        'rows' as row_key,
        cast(kept.row_count as text) as observed,
        cast(received.row_count as text) as expected,
        null as measured,
        abs(kept.row_count - received.row_count) < 0.005 as passes
    from kept
    cross join received
    union all
    select
        'gross' as row_key,
        cast(kept.amount_1 as text) as observed,
        cast(received.amount_1 as text) as expected,
        null as measured,
        abs(kept.amount_1 - received.amount_1) < 0.005 as passes
    from kept
    cross join received
),

verdicts as (
    select
        row_key,
        cast(observed as text) as observed,
        cast(expected as text) as expected,
        case
            when row_key is null then 'no_data'
            when passes is not true then 'fail'
            else 'pass'
        end as status,
        cast(measured as double precision) as measured
    from (select 1 as one) as at_least_one_row
    left join judged on true
)

select *
from verdicts
where status <> 'pass'
