with timed as (
    select
        *,
        "ordered_at" as vouch_time
    from "shop"."main"."orders"
),

found as (
    select
        case when isfinite(vouch_time) then cast(date_trunc('day', vouch_time) as timestamp) end as period_start,
        (sum(gross)) as period_value,
        count(*) as period_rows
    from timed
    where vouch_time <= timestamp '2026-09-21 12:00:00' or not isfinite(vouch_time)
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
        case when period_rows is null then 0 else period_value end as period_value,
        coalesce(period_rows, 0) as period_rows
    from calendar
    left join found on found.period_start = calendar.period_start
),

series as (
    select
        period_start,
        wall_start,
        cast(cast(wall_start as date) as varchar) as row_key,
        period_value,
        period_rows,
        period_start + interval '1 day' <= timestamp '2026-09-21 12:00:00' as is_finished
    from filled as periods
),

earlier_runs as (
    select
        measurements.row_key,
        measurements.observed,
        dense_rank() over (order by runs.run_number desc) as runs_ago
    from "shop"."quality"."measurements" as measurements
    inner join "shop"."quality"."runs" as runs on measurements.run_id = runs.run_id
    where measurements.check_name = 'closed_periods_unchanged'
        and measurements.relation = 'orders'
        and not exists (
            select 1
            from "shop"."quality"."results" as results
            where results.run_id = measurements.run_id
                and results.check_name = measurements.check_name
                and results.relation = measurements.relation
                and
                case
                    when status = 'error' or (status = 'fail' and tier = 'stop') then 'stopped'
                    when status = 'fail' and tier = 'pause' then 'paused'
                    when status = 'skipped' or false then 'incomplete'
                    else 'passed'
                end
                <> 'passed'
        )
),

closed as (
    select row_key, observed as was
    from earlier_runs
    where runs_ago = 1
),

finished as (
    select row_key, period_value
    from series
    where is_finished or row_key in (select row_key from closed)
),

changes as (
    select
        row_key,
        coalesce(period_value, 0) as period_value,
        coalesce(was, '0') as was,
        coalesce(period_value, 0) - try_cast(coalesce(was, '0') as decimal(38, 6)) as difference,
        (select max(row_key) from closed) as last_closed
    from finished
    full join closed using (row_key)
),

judged as (
    select
        row_key,
        period_value as observed,
        was || ', a change of ' || coalesce(cast(cast(round(difference, 6) as double) as varchar), 'NULL') as expected,
        difference as measured,
        row_key > last_closed or coalesce(abs(difference) < 0 + 0.000001, false) as passes,
        last_closed is not null as has_baseline
    from changes
),

verdicts as (
    select
        row_key,
        cast(observed as varchar) as observed,
        cast(expected as varchar) as expected,
        case
            when has_baseline is not true then 'no_data'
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
