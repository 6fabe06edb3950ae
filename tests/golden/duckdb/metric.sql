with figures as (
    select
        cast(quantile_cont(cast("gross" as double), 0.5) as double) as figure
    from "shop"."main"."orders"
    having count(*) > 0
),

judged as (
    select
        'all rows' as row_key,
        figure as observed,
        'at most 100' as expected,
        figure as measured,
        figure <= 100
        and figure > '-Infinity' as passes
    from figures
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
