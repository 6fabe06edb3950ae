with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (length("channel") between 3 and 10) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce("channel", 'NULL') as observed,
    'at least 3 and at most 10 characters' as expected,
    'fail' as status
from failing_rows
