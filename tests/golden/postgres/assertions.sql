with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        (gross > 0)
        and ((scale("gross") is not null or "gross" is null)) is not false
    ) is not true
        or (
            (tax > 0)
            and ((scale("tax") is not null or "tax" is null)) is not false
        ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    concat_ws(
        '+',
        case when (
            (gross > 0)
            and ((scale("gross") is not null or "gross" is null)) is not false
        ) is not true then 'free' end,
        case when (
            (tax > 0)
            and ((scale("tax") is not null or "tax" is null)) is not false
        ) is not true then 'untaxed' end
    ) as observed,
    'none of free, untaxed' as expected,
    'fail' as status
from failing_rows
