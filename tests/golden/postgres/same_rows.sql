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
    where (channel <> 'fax')
),

extra as (
    select
        coalesce(cast(column_1 as text), 'NULL') as row_key,
        md5(coalesce(cast(length(cast("column_1" as text)) as text) || ':' || cast("column_1" as text), '-')) as key_id,
        row_number() over (
            partition by column_1
            order by column_2 nulls last
        ) as copy_number,
        coalesce(cast(column_2 as text), 'NULL') as row_text
    from (select * from ours except all select * from theirs) as surplus
),

missing as (
    select
        coalesce(cast(column_1 as text), 'NULL') as row_key,
        md5(coalesce(cast(length(cast("column_1" as text)) as text) || ':' || cast("column_1" as text), '-')) as key_id,
        row_number() over (
            partition by column_1
            order by column_2 nulls last
        ) as copy_number,
        coalesce(cast(column_2 as text), 'NULL') as row_text
    from (select * from theirs except all select * from ours) as surplus
),

differences as (
    select
        coalesce(extra.row_key, missing.row_key) as row_key,
        case
            when missing.row_key is null then 'extra: ' || extra.row_text
            when extra.row_key is null then 'missing'
            else 'changed: ' || extra.row_text
        end as observed,
        coalesce(missing.row_text, 'no row') as expected
    from extra
    full join missing using (key_id, copy_number)
)

select row_key, observed, expected, 'fail' as status
from differences
