with ours as (
    select
        "order_id" as column_1,
        "gross" as column_2
    from "shop"."main"."orders"
),

theirs as (
    select
        "order_id" as column_1,
        "gross" as column_2
    from "shop"."main"."raw_orders"
    where channel <> 'fax'
),

our_repeats as (
    select (column_1, column_2) is not distinct from lag((column_1, column_2)) over (order by column_1, column_2) as is_repeat
    from ours
),

surely_same as (
    select
        (select count(*) from ours) = (select count(*) from theirs)
        and not exists (select * from ours except select * from theirs)
        and not exists (select * from our_repeats where is_repeat) as is_same
),

compared as (
    with vouch_both as (
        select
            "column_1" as key_1, "column_2" as value_1,
            -1 as copies
        from theirs where not (select is_same from surely_same)
        union all
        select
            "column_1" as key_1, "column_2" as value_1,
            1 as copies
        from ours where not (select is_same from surely_same)
    ),
    vouch_surplus as (
        select key_1, value_1, sum(copies) as copies
        from vouch_both
        group by key_1, value_1
        having sum(copies) <> 0
    ),
    vouch_numbered as (
        select
            *,
            row_number() over (partition by row_id, copies > 0 order by key_1, value_1, copy_number) as occurrence
        from (
            select
                *,
                coalesce(cast(key_1 as varchar), 'NULL') as row_key,
                md5(coalesce(cast(length(cast("key_1" as varchar)) as varchar) || ':' || cast("key_1" as varchar), '-')) as row_id,
                unnest(range(cast(abs(copies) as integer))) as copy_number
            from vouch_surplus
        ) as vouch_copies
    )
    select
        case when was.row_id is null then 'added' when now.row_id is null then 'removed' else 'changed' end as change,
        coalesce(now.row_key, was.row_key) as row_key,
        was.value_1 as old_1,
        now.value_1 as new_1
    from (select * from vouch_numbered where copies < 0) as was
    full join (select * from vouch_numbered where copies > 0) as now
        on was.row_id = now.row_id and was.occurrence = now.occurrence
),

differences as (
    select
        row_key,
        case
            when change = 'removed' then 'missing'
            else case when change = 'added' then 'extra: ' else 'changed: ' end || coalesce(cast(new_1 as varchar), 'NULL')
        end as observed,
        case when change = 'added' then 'no row' else coalesce(cast(old_1 as varchar), 'NULL') end as expected
    from compared
)

select row_key, observed, expected, 'fail' as status
from differences
