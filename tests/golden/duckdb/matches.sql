with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        (regexp_extract("channel", '\A(?:[^\p{Lu}\p{Lt}]*)\z') = "channel"
            and ("channel" <> '' or regexp_matches('', '\A(?:[^\p{Lu}\p{Lt}]*)\z')))
    ) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce("channel", 'NULL') as observed,
    'of the form lower_case' as expected,
    'fail' as status
from failing_rows
