with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (("channel" collate "und-x-icu" ~ '^(?:[^[:upper:]\u01c5\u01c8\u01cb\u01f2\u1f88-\u1f8f\u1f98-\u1f9f\u1fa8-\u1faf\u1fbc\u1fcc\u1ffc]*)$')) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce("channel", 'NULL') as observed,
    'of the form lower_case' as expected,
    'fail' as status
from failing_rows
