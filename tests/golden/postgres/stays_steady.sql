with measures as (
    select
        cast(count(*) as double precision) as measure_1,
        coalesce(cast((select count(*) + 1 from "shop"."quality"."runs") as text), 'none') as this_version
    from "shop"."main"."orders"
),

latest as (
    select 'number of rows in version ' as label, this_version, measure_1 as measured
    from measures
),

earlier_runs as (
    select
        measurements.row_key,
        measurements.observed,
        dense_rank() over (order by runs.run_number desc) as runs_ago
    from "shop"."quality"."measurements" as measurements
    inner join "shop"."quality"."runs" as runs on measurements.run_id = runs.run_id
    where measurements.check_name = 'stays_steady'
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

versions as (
    select
        row_key,
        runs_ago,
        cast(observed as double precision) as was,
        row_number() over (partition by row_key order by runs_ago) as times_seen
    from earlier_runs
),

earlier_versions as (
    select
        label,
        was,
        row_number() over (partition by label order by runs_ago) as versions_ago
    from latest
    inner join versions on left(row_key, length(label)) = label and row_key <> label || this_version
    where times_seen = 1 and coalesce(was not in ('NaN', 'Infinity', '-Infinity'), true)
),

limits as (
    select
        label,
        count(*) as history,
        min(was) - greatest(0.2 * abs(min(was)), 0) as low,
        max(was) + greatest(0.2 * abs(max(was)), 0) as high
    from earlier_versions
    where versions_ago <= 10
    group by label
),

judged as (
    select
        label || this_version as row_key,
        trim_scale(round(cast(measured as numeric), 6)) as observed,
        trim_scale(round(cast(low as numeric), 6)) || ' to ' || trim_scale(round(cast(high as numeric), 6)) as expected,
        measured,
        measured between low - 1e-6 and high + 1e-6 as passes,
        history >= 1 as has_baseline
    from latest
    left join limits using (label)
),

verdicts as (
    select
        row_key,
        cast(observed as text) as observed,
        cast(expected as text) as expected,
        case
            when has_baseline is not true then 'no_data'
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
