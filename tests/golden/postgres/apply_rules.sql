select
    *,
    not coalesce(fails_channel_in_set or fails_customer_id_references, true) as is_verified,
    nullif(concat_ws(
        '+',
        case when fails_channel_in_set then 'INVALID_CHANNEL' end,
        case when fails_customer_id_references then 'UNKNOWN_CUSTOMER_ID' end
    ), '') as quality_issue_reason,
    coalesce(fails_channel_in_set, true) as is_quarantined
from (
    select
        vouch_row.*,
        ("channel" in ('web', 'store')) is not true as fails_channel_in_set,
        summary_2.vouch_is_found is null as fails_customer_id_references
    from "shop"."main"."raw_orders" as vouch_row
    left join (
        select
            "customer_id" as vouch_key_1,
            true as vouch_is_found
        from "shop"."main"."raw_orders"
        where exists (
            select 1
            from (
                select
                    parent."customer_id" as vouch_field_1
                from "shop"."main"."customers" as parent
            ) as parents
            where vouch_field_1 = "customer_id"
        )
        group by "customer_id"
    ) as summary_2 on ("customer_id") = (summary_2.vouch_key_1)
    cross join (
        select
            true as fails_channel_in_set,
            true as fails_customer_id_references,
            true as is_verified,
            true as quality_issue_reason,
            true as is_quarantined
    ) as apply_rules_adds_this_column_so_rename_it_in_the_input
    where fails_channel_in_set
        and fails_customer_id_references
        and is_verified
        and quality_issue_reason
        and is_quarantined
) as flagged
