with counts as (
    select
        "channel" as found,
        count(*) as value_rows
    from "shop"."main"."orders"
    group by "channel"
),

listed (listed_as, label) as (
    values (1, 'web')
),

found_or_listed as (
    select
        case
            when found = 'web' then 1
        end as listed_as,
        coalesce(found, 'NULL') as found_label,
        value_rows
    from counts
    union all
    select distinct listed_as, '', 0
    from counts
    cross join listed
),

frequencies as (
    select
        coalesce(label, found_label) as row_key,
        listed_as,
        sum(value_rows) as value_rows,
        sum(sum(value_rows)) over () as group_rows,
        max(sum(value_rows)) over () as most_rows
    from found_or_listed
    left join listed using (listed_as)
    group by listed_as, coalesce(label, found_label)
),

judged as (
    select
        row_key,
        value_rows || ' rows' as observed,
        'one of the given values to be the most common' as expected,
        listed_as is not null as passes,
        null as measured
    from frequencies
    where value_rows = most_rows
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
