with received as (
    select
        coalesce(sum(case
            when (regexp_extract(cast("gross" as varchar), '\A(?:[+-]?(0*[0-9]{1,12}([.][0-9]{0,2}0*)?|[.][0-9]{0,2}0+|[.][0-9]{1,2}))\z') = cast("gross" as varchar)
                and (cast("gross" as varchar) <> '' or regexp_matches('', '\A(?:[+-]?(0*[0-9]{1,12}([.][0-9]{0,2}0*)?|[.][0-9]{0,2}0+|[.][0-9]{1,2}))\z')))
            then try_cast(cast("gross" as varchar) as decimal(18,2))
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
        cast(kept.row_count as varchar) as observed,
        cast(received.row_count as varchar) as expected,
        null as measured,
        abs(kept.row_count - received.row_count) < 0.005 as passes
    from kept
    cross join received
    union all
    select
        'gross' as row_key,
        cast(kept.amount_1 as varchar) as observed,
        cast(received.amount_1 as varchar) as expected,
        null as measured,
        abs(kept.amount_1 - received.amount_1) < 0.005 as passes
    from kept
    cross join received
),

verdicts as (
    select
        row_key,
        cast(observed as varchar) as observed,
        cast(expected as varchar) as expected,
        case
            when row_key is null then 'no_data'
            when passes is not true then 'fail'
            else 'pass'
        end as status,
        cast(measured as double) as measured
    from (select 1 as one) as at_least_one_row
    left join judged on true
)

select *
from verdicts
where status <> 'pass'
