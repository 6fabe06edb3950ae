with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        not case
            when "channel" is not null and "tax" is not null
            then ("channel" = 'web' and "tax" = 0)
        end
        and (scale("tax") is not null or "tax" is null)
    ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce("channel", 'NULL') || ', '
    || coalesce(cast("tax" as text), 'NULL') as observed,
    'none of web/0' as expected,
    'fail' as status
from failing_rows
