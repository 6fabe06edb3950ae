with failing_rows as (
    select *
    from "shop"."main"."orders"
    where (
        not (channel = 'store')
        or (shipped_at is not null)
    ) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    'channel=' || coalesce("channel", 'NULL')
    || ', shipped_at=' || coalesce(cast("shipped_at" as varchar), 'NULL') as observed,
    'shipped_at is not null when channel = ''store''' as expected,
    'fail' as status
from failing_rows
