with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        coalesce(
            (cast(extract(epoch from "shipped_at") - extract(epoch from "ordered_at") as double precision) / 60) <= 1440,
            (cast(extract(epoch from timestamp '2026-09-21 12:00:00') - extract(epoch from "ordered_at") as double precision) / 60) <= 1440
        )
    ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("ordered_at" as text), 'NULL') || ', '
    || coalesce(cast("shipped_at" as text), 'NULL') as observed,
    'at most 1440 minutes until shipped_at' as expected,
    'fail' as status
from failing_rows
