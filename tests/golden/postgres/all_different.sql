with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        "net" <> "tax"
        and (scale("net") is not null or "net" is null)
        and (scale("tax") is not null or "tax" is null)
    ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("net" as text), 'NULL') || ', '
    || coalesce(cast("tax" as text), 'NULL') as observed,
    'a different value in each' as expected,
    'fail' as status
from failing_rows
