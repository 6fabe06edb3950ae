with latest_times as (
    select
        'all rows' as row_key,
        max("ordered_at") as latest
    from "shop"."main"."raw_orders"
    where "ordered_at" <= timestamp '2026-09-21 12:00:00'
),

ages as (
    select row_key, latest, ((epoch_us(timestamp '2026-09-21 12:00:00') - epoch_us(latest)) / 60000000) as age
    from latest_times
),

judged as (
    select
        row_key,
        coalesce(cast(latest as varchar), 'no time up to the clock') as observed,
        'at most 1440 minutes old' as expected,
        age as measured,
        age <= 1440 as passes
    from ages
),

tiered as (
    select
        *,
        case
            when measured <= 1440 then 'go'
            else 'stop'
        end as tier
    from judged
),

verdicts as (
    select
        row_key,
        observed,
        expected || case when tier = 'stop' then ', and now stops' else '' end as expected,
        case
            when passes then 'pass'
            else 'fail'
        end as status,
        measured,
        tier
    from tiered
)

select *
from verdicts
where status <> 'pass'
