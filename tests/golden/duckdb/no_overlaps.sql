with judged as (
    select
        vouch_row.*,
        max(coalesce("shipped_at", timestamp '9999-12-31 00:00:00')) over (
            partition by "customer_id"
            order by "ordered_at" nulls last, "shipped_at" nulls last
            rows between unbounded preceding and 1 preceding
        ) as vouch_latest_end
    from "shop"."main"."orders" as vouch_row
),

failing_rows as (
    select *
    from judged
    where (
        case
            when "ordered_at" is not null
            then "ordered_at" < "shipped_at"
            and (vouch_latest_end is null or "ordered_at" >= vouch_latest_end)
        end
    ) is false
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("ordered_at" as varchar), 'NULL') || ', '
    || coalesce(cast("shipped_at" as varchar), 'NULL') as observed,
    'a range that runs forwards and overlaps no other' as expected,
    'fail' as status
from failing_rows
