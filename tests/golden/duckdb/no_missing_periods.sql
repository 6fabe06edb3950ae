with timed as (
    select
        *,
        "ordered_at" as vouch_time
    from "shop"."main"."orders"
),

found as (
    select
        case when isfinite(vouch_time) then cast(date_trunc('day', vouch_time) as timestamp) end as period_start,
        count(*) as period_rows
    from timed
    where vouch_time <= timestamp '2026-09-21 12:00:00' or not isfinite(vouch_time) or vouch_time is null
    group by case when isfinite(vouch_time) then cast(date_trunc('day', vouch_time) as timestamp) end
),

span as (
    select
        min(period_start) as first_start,
        max(period_start) as last_start,
        max(period_start) as newest_start
    from found
    where period_start is not null
),

calendar as (
    select cast(unnest(generate_series(cast(first_start as timestamp), cast(last_start as timestamp), interval '1 day')) as timestamp) as period_start
    from span
),

filled as (
    select
        calendar.period_start,
        calendar.period_start as wall_start,
        coalesce(period_rows, 0) as period_rows
    from calendar
    left join found on found.period_start = calendar.period_start
),

series as (
    select
        period_start,
        wall_start,
        cast(cast(wall_start as date) as varchar) as row_key,
        period_rows,
        period_start + interval '1 day' <= timestamp '2026-09-21 12:00:00' as is_finished
    from filled as periods
),

judged as (
    select
        row_key,
        period_rows || ' rows' as observed,
        'at least one row' as expected,
        period_rows as measured,
        period_rows > 0 as passes
    from series
    union all
    select 'rows with no time', cast(sum(period_rows) as varchar), '0', null, false
    from found
    where period_start is null
    having count(*) > 0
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
