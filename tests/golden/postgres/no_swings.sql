with timed as (
    select
        *,
        "ordered_at" as vouch_time
    from "shop"."main"."orders"
),

found as (
    select
        case when isfinite(vouch_time) then date_trunc('day', cast(vouch_time as timestamp)) end as period_start,
        (sum(gross)) as period_value,
        count(*) as period_rows
    from timed
    where vouch_time <= timestamp '2026-09-21 12:00:00' or not isfinite(vouch_time) or vouch_time is null
    group by case when isfinite(vouch_time) then date_trunc('day', cast(vouch_time as timestamp)) end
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
    select cast(generate_series(cast(first_start as timestamp), cast(last_start as timestamp), interval '1 day') as timestamp) as period_start
    from span
),

filled as (
    select
        calendar.period_start,
        calendar.period_start as wall_start,
        case when period_rows is null then 0 else period_value end as period_value,
        coalesce(period_rows, 0) as period_rows
    from calendar
    left join found on found.period_start = calendar.period_start
),

series as (
    select
        period_start,
        wall_start,
        cast(cast(wall_start as date) as text) as row_key,
        period_value,
        period_rows,
        period_start + interval '1 day' <= timestamp '2026-09-21 12:00:00' as is_finished
    from filled as periods
),

pairs as (
    select
        *,
        lag(period_value) over (order by period_start nulls last) as previous_value,
        lag(period_start) over (order by period_start nulls last) as previous_start,
        lag(period_rows) over (order by period_start nulls last) as previous_rows
    from series
),

judged as (
    select
        row_key,
        cast(period_value as text) as observed,
        'within 70% of ' || coalesce(cast(previous_value as text), 'NULL') as expected,
        period_value as measured,
        period_value between previous_value - 0.7 * abs(previous_value) and previous_value + 0.7 * abs(previous_value)
        and (scale(period_value) is not null or period_value is null)
        and (scale(previous_value) is not null or previous_value is null) as passes
    from pairs
    where is_finished and previous_rows >= 1
    union all
    select 'rows with no time', cast(sum(period_rows) as text), '0', null, false
    from found
    where period_start is null
    having count(*) > 0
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
