select
    'channel_in_set' as check_name,
    coalesce(cast(vouch_model."order_id" as text), 'NULL') as row_key,
    'INVALID_CHANNEL' || ', ' || coalesce(cast(vouch_model."gross" as text), 'NULL') as observed,
    'one of web, store' as expected,
    'fail' as status,
    'go' as tier,
    cast(vouch_model."gross" as decimal(38, 6)) as amount
from "shop"."main"."orders_judged" as vouch_model
where vouch_model.fails_channel_in_set is not false
union all
select
    'customer_id_references' as check_name,
    coalesce(cast(vouch_model."order_id" as text), 'NULL') as row_key,
    'UNKNOWN_CUSTOMER_ID' || ', ' || coalesce(cast(vouch_model."gross" as text), 'NULL') as observed,
    'a known customer_id' as expected,
    'fail' as status,
    case when vouch_is_over_tolerance then 'stop' else 'go' end as tier,
    cast(vouch_model."gross" as decimal(38, 6)) as amount
from (
    select
        *,
        (
            sum(case when vouch_model.fails_customer_id_references is not false then 1 else 0 end) over ()
            > 0.01 * sum(1) over ()
        ) is not false as vouch_is_over_tolerance
    from "shop"."main"."orders_judged" as vouch_model
) as vouch_model
where vouch_model.fails_customer_id_references is not false
