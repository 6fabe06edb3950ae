with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (("net" + "tax") between "gross" - 0.01 and "gross" + 0.01) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("net" as varchar), 'NULL') || ', '
    || coalesce(cast("tax" as varchar), 'NULL') || ', '
    || coalesce(cast("gross" as varchar), 'NULL') as observed,
    'net + tax = gross within 0.01' as expected,
    'fail' as status
from failing_rows
