with held as (
    select
        lower(column_name) as column_name,
        column_type,
        row_number() over () as column_position
    from (describe select * from "shop"."main"."orders") as described
),

earlier_runs as (
    select
        measurements.row_key,
        measurements.observed,
        dense_rank() over (order by runs.run_number desc) as runs_ago
    from "shop"."quality"."measurements" as measurements
    inner join "shop"."quality"."runs" as runs on measurements.run_id = runs.run_id
    where measurements.check_name = 'schema_unchanged'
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

last_passed as (
    select row_key as column_name, observed as column_type
    from earlier_runs
    where runs_ago = 1 and observed <> 'no such column'
),

judged as (
    select
        column_name as row_key,
        coalesce(held.column_type, 'no such column') as observed,
        coalesce(last_passed.column_type, 'no such column') as expected,
        null as measured,
        held.column_type = last_passed.column_type as passes,
        exists (select 1 from last_passed) as has_baseline
    from held
    full join last_passed using (column_name)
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
