with bad_keys as (
    select "order_id" as vouch_key_1
    from "shop"."main"."orders"
    group by "order_id"
    having count(*) > 1 or "order_id" is null
),

failing_rows as (
    select *
    from "shop"."main"."orders"
    where exists (select 1 from bad_keys)
        and exists (
            select 1
            from bad_keys
            where vouch_key_1 is not distinct from "order_id"
        )
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("order_id" as varchar), 'NULL') as observed,
    'a key that no other row has' as expected,
    'fail' as status
from failing_rows
