with judged as (
    select
        vouch_row.*,
        count(case when true then 1 end) over (
            partition by "customer_id", "ordered_at"
            order by "order_id" nulls last
            rows between unbounded preceding and 1 preceding
        ) as vouch_earlier_rows
    from "shop"."main"."orders" as vouch_row
),

failing_rows as (
    select *
    from judged
    where (
        case
            when "customer_id" is not null and "ordered_at" is not null
            then vouch_earlier_rows = 0
        end
    ) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("customer_id" as varchar), 'NULL') || ', '
    || coalesce(cast("ordered_at" as varchar), 'NULL') as observed,
    'a key that no earlier valid row has' as expected,
    'fail' as status
from failing_rows
