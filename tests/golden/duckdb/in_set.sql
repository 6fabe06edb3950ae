with failing_rows as (
    select *
    from "shop"."main"."orders"
    where ("channel" in ('web', 'store')) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce("channel", 'NULL') as observed,
    'one of web, store' as expected,
    'fail' as status
from failing_rows
