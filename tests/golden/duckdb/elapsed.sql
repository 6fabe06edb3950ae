with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        coalesce(
            ((epoch_us("shipped_at") - epoch_us("ordered_at")) / 60000000) <= 1440,
            ((epoch_us(timestamp '2026-09-21 12:00:00') - epoch_us("ordered_at")) / 60000000) <= 1440
        )
    ) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("ordered_at" as varchar), 'NULL') || ', '
    || coalesce(cast("shipped_at" as varchar), 'NULL') as observed,
    'at most 1440 minutes until shipped_at' as expected,
    'fail' as status
from failing_rows
