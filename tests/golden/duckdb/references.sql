with failing_rows as (
    select *
    from "shop"."main"."orders"
    anti join (
        select
            parent."customer_id" as vouch_field_1
        from "shop"."main"."customers" as parent
    ) as parents on vouch_field_1 = "customer_id"
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("customer_id" as varchar), 'NULL') as observed,
    'a known customer_id' as expected,
    'fail' as status
from failing_rows
where (select count(*) from failing_rows) > 1
