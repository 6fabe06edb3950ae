with latest_times as (
    select
        'all rows' as row_key,
        max("ordered_at") as latest
    from "shop"."main"."orders"
    where "ordered_at" <= timestamp '2026-09-21 12:00:00'
),

ages as (
    select row_key, latest, (cast(extract(epoch from timestamp '2026-09-21 12:00:00') - extract(epoch from latest) as double precision) / 60) as age
    from latest_times
),

judged as (
    select
        row_key,
        coalesce(cast(latest as text), 'no time up to the clock') as observed,
        'at most 60 minutes old' as expected,
        age as measured,
        age <= 60 as passes
    from ages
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
