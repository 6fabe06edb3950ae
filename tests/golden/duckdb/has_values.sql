with first_row as (
    select 1 as one
    from "shop"."main"."orders"
    limit 1
),

first_filled_row as (
    select true as is_found
    from "shop"."main"."orders"
    where "shipped_at" is not null
    limit 1
),

judged as (
    select
        'all rows' as row_key,
        case when is_found then 'a value' else 'no value' end as observed,
        'at least one value' as expected,
        null as measured,
        is_found as passes
    from first_row
    left join first_filled_row on true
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
