with judged as (
    select
        vouch_row.*,
        lag("ordered_at") over (
            partition by case
                when "ordered_at" is not null and "order_id" is not null
                then true
            end
            order by "order_id" nulls last, "ordered_at" nulls last
        ) as vouch_previous
    from "shop"."main"."orders" as vouch_row
),

failing_rows as (
    select *
    from judged
    where (
        case
            when "ordered_at" is not null and "order_id" is not null
            then (vouch_previous is null or "ordered_at" > vouch_previous)
        end
    ) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("ordered_at" as varchar), 'NULL')
    || ' after ' || coalesce(cast(vouch_previous as varchar), 'NULL') as observed,
    '> the value before' as expected,
    'fail' as status
from failing_rows
