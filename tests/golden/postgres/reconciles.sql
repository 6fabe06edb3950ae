with ours as (
    select
        "channel" as vouch_group_1,
        count(*) as ours_1,
        sum(gross) as ours_2,
        true as is_in_ours
    from "shop"."main"."orders"
    group by "channel"
),

theirs as (
    select
        "channel" as vouch_group_1,
        count(*) as theirs_1,
        sum(gross) as theirs_2,
        true as is_in_theirs
    from "shop"."main"."raw_orders"
    where channel <> 'fax'
    group by "channel"
),

both_sides as (
    select vouch_group_1, ours_1, ours_2, is_in_ours, null as theirs_1, null as theirs_2, null as is_in_theirs
    from ours
    union all
    select vouch_group_1, null, null, null, theirs_1, theirs_2, is_in_theirs
    from theirs
),

pairs as (
    select
        coalesce(cast(vouch_group_1 as text), 'NULL') as group_label,
        max(ours_1) as ours_1,
        max(ours_2) as ours_2,
        max(theirs_1) as theirs_1,
        max(theirs_2) as theirs_2,
        count(is_in_ours) > 0 as is_in_ours,
        count(is_in_theirs) > 0 as is_in_theirs
    from both_sides
    group by vouch_group_1
),

judged as (
    select
        group_label || ': count(*)' as row_key,
        case when is_in_ours then coalesce(cast(ours_1 as text), 'NULL') else 'no rows' end as observed,
        case when is_in_theirs then coalesce(cast(theirs_1 as text), 'NULL') else 'no rows' end as expected,
        null as measured,
        case
            when not (is_in_ours and is_in_theirs) or (ours_1 is null) <> (theirs_1 is null) then false
            else ours_1 = theirs_1
        end as passes
    from pairs
    union all
    select
        group_label || ': sum(gross)' as row_key,
        case when is_in_ours then coalesce(cast(ours_2 as text), 'NULL') else 'no rows' end as observed,
        case when is_in_theirs then coalesce(cast(theirs_2 as text), 'NULL') else 'no rows' end as expected,
        null as measured,
        case
            when not (is_in_ours and is_in_theirs) or (ours_2 is null) <> (theirs_2 is null) then false
            else ours_2 = theirs_2
            and (scale(ours_2) is not null or ours_2 is null)
            and (scale(theirs_2) is not null or theirs_2 is null)
        end as passes
    from pairs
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
