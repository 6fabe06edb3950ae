with counts as (
    select
        "channel" as vouch_group_1,
        count(*) as row_count
    from "shop"."main"."orders"
    group by "channel"
),

labelled as (
    select coalesce(vouch_group_1, 'NULL') as row_key, row_count
    from counts
    union all
    select 'all rows', 0
    where not exists (select 1 from "shop"."main"."orders")
),

judged as (
    select
        row_key,
        row_count as observed,
        'at least 1' as expected,
        row_count as measured,
        row_count >= 1 as passes
    from labelled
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
