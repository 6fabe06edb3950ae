with failing_rows as (
    select *
    from "shop"."main"."orders"
    where ("net" <> "tax") is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("net" as varchar), 'NULL') || ', '
    || coalesce(cast("tax" as varchar), 'NULL') as observed,
    'a different value in each' as expected,
    'fail' as status
from failing_rows
