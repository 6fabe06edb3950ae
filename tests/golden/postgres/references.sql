with failing_rows as (
    select *
    from "shop"."main"."orders"
    where not exists (
        select 1
        from (
            select
                parent."customer_id" as vouch_field_1
            from "shop"."main"."customers" as parent
        ) as parents
        where vouch_field_1 = "customer_id"
    )
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("customer_id" as text), 'NULL') as observed,
    'a known customer_id' as expected,
    'fail' as status
from failing_rows
where (select count(*) from failing_rows) > 1
