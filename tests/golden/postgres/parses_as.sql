with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        case
            when "gross" is not null
            then case
                when (cast("gross" as text) ~ '^(?:[+-]?(0*[0-9]{1,12}([.][0-9]{0,2}0*)?|[.][0-9]{0,2}0+|[.][0-9]{1,2}))$')
                then cast(cast("gross" as text) as decimal(18,2))
            end is not null
        end
    ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("gross" as text), 'NULL') as observed,
    'readable as money' as expected,
    'fail' as status
from failing_rows
