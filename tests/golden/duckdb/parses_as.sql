with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        case
            when "gross" is not null
            then case
                when (regexp_extract(cast("gross" as varchar), '\A(?:[+-]?(0*[0-9]{1,12}([.][0-9]{0,2}0*)?|[.][0-9]{0,2}0+|[.][0-9]{1,2}))\z') = cast("gross" as varchar)
                    and (cast("gross" as varchar) <> '' or regexp_matches('', '\A(?:[+-]?(0*[0-9]{1,12}([.][0-9]{0,2}0*)?|[.][0-9]{0,2}0+|[.][0-9]{1,2}))\z')))
                then try_cast(cast("gross" as varchar) as decimal(18,2))
            end is not null
        end
    ) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("gross" as varchar), 'NULL') as observed,
    'readable as money' as expected,
    'fail' as status
from failing_rows
