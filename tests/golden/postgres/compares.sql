with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        ("net" + "tax") between "gross" - 0.01 and "gross" + 0.01
        and (scale(("net" + "tax")) is not null or ("net" + "tax") is null)
        and (scale("gross") is not null or "gross" is null)
    ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("net" as text), 'NULL') || ', '
    || coalesce(cast("tax" as text), 'NULL') || ', '
    || coalesce(cast("gross" as text), 'NULL') as observed,
    'net + tax = gross within 0.01' as expected,
    'fail' as status
from failing_rows
