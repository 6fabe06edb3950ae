with counts as (
    select
        "channel" as found,
        count(*) as value_rows
    from "shop"."main"."orders"
    group by "channel"
),

listed (listed_as, label) as (
    values (1, 'web'), (2, 'store')
),

found_or_listed as (
    select
        case
            when found = 'web' then 1
            when found = 'store' then 2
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

shares as (
    select
        row_key,
        cast(value_rows as double) / group_rows as observed_share,
        cast(case
            when listed_as = 1 then 0.7
            when listed_as = 2 then 0.3
            else 0
        end as double) as expected_share
    from frequencies
),

judged as (
    select
        row_key,
        round(observed_share, 4) as observed,
        expected_share || ' within 0.1' as expected,
        observed_share as measured,
        abs(observed_share - expected_share) <= 0.1 + 1e-12 as passes
    from shares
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
