with failing_rows as (
    select *
    from "shop"."main"."orders"
    where ("net" > 0) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("net" as varchar), 'NULL') as observed,
    'above 0' as expected,
    'fail' as status
from failing_rows
