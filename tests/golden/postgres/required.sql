with failing_rows as (
    select *
    from "shop"."main"."orders"
    where "channel" is null
        or case
            when ascii("channel") not between 33 and 126 or ascii("channel") in (ascii('n'), ascii('N'))
            then lower(regexp_replace("channel", '^[\t\n\f\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+|[\t\n\f\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+$', '', 'g') collate "und-x-icu") in ('', 'n/a')
            else false
        end
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce("channel", 'NULL') as observed,
    'a value' as expected,
    'fail' as status
from failing_rows
