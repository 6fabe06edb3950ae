with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        "net" <> "tax"
        and "net" not in ('NaN', 'Infinity', '-Infinity')
        and "tax" not in ('NaN', 'Infinity', '-Infinity')
    ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("net" as text), 'NULL') || ', '
    || coalesce(cast("tax" as text), 'NULL') as observed,
    'a different value in each' as expected,
    'fail' as status
from failing_rows
