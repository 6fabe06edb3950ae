with failing_rows as (
    select *
    from "shop"."main"."orders"
    where "channel" is null
        or case
            when ascii("channel") not between 33 and 126 or ascii("channel") in (ascii('n'), ascii('N'))
            then lower(regexp_replace("channel", '^[\s\pZ]+|[\s\pZ]+$', '', 'g')) in ('', 'n/a')
            else false
        end
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce("channel", 'NULL') as observed,
    'a value' as expected,
    'fail' as status
from failing_rows
