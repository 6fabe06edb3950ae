with figures as (
    select
        case
            when bool_and((scale("gross") is not null or "gross" is null))
            then cast(percentile_cont(0.5) within group (order by cast("gross" as double precision)) filter (where (scale("gross") is not null or "gross" is null)) as double precision)
        end as figure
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
