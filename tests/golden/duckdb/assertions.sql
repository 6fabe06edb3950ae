with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (gross > 0) is not true
        or (tax > 0) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    concat_ws(
        '+',
        case when (gross > 0) is not true then 'free' end,
        case when (tax > 0) is not true then 'untaxed' end
    ) as observed,
    'none of free, untaxed' as expected,
    'fail' as status
from failing_rows
