with failing_rows as (
    select *
    from "shop"."main"."orders"
    where ("ordered_at" <= timestamp '2026-09-21 12:00:00') is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("ordered_at" as text), 'NULL') as observed,
    'not after the clock' as expected,
    'fail' as status
from failing_rows
