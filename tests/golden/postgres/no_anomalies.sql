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

figures as (
    select
        *,
        case when (scale(period_value) is not null or period_value is null) then cast(period_value as double precision) end as figure
    from series
    where is_finished
),

plain_baselines as (
    select
        *,
        avg(figure) over (
            partition by extract(isodow from wall_start)
            order by period_start nulls last
            rows between 4 preceding and 1 preceding
        ) as weekday_mean,
        (select last_start >= first_start + interval '14 days' from span) as has_two_weeks,
        count(figure) over (
            order by period_start nulls last
            rows between 28 preceding and 1 preceding
        ) as history,
        avg(figure) over (
            order by period_start nulls last
            rows between 28 preceding and 1 preceding
        ) as mean,
        stddev_samp(figure) over (
            order by period_start nulls last
            rows between 28 preceding and 1 preceding
        ) as deviation
    from figures
),

baselines as (
    select row_key, period_value, history, mean, deviation
    from plain_baselines
    where not has_two_weeks
    union all
    select
        row_key,
        period_value,
        count(figure - weekday_mean) over (
            order by period_start nulls last
            rows between 28 preceding and 1 preceding
        ),
        weekday_mean,
        sqrt(avg(power(figure - weekday_mean, 2)) over (
            order by period_start nulls last
            rows between 28 preceding and 1 preceding
        ))
    from plain_baselines
    where has_two_weeks and weekday_mean is not null
),

ranges as (
    select *, greatest(3 * deviation, 0) as reach
    from baselines
    where history >= 2
),

judged as (
    select
        row_key,
        cast(period_value as text) as observed,
        trim_scale(round(cast(mean - reach as numeric), 4)) || ' to ' || trim_scale(round(cast(mean + reach as numeric), 4)) as expected,
        period_value as measured,
        abs(period_value - mean) <= reach + 1e-9 * abs(mean) as passes
    from ranges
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
