with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        "net" > 0
        and "net" < 'Infinity'
    ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("net" as text), 'NULL') as observed,
    'above 0' as expected,
    'fail' as status
from failing_rows
