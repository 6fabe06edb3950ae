with summary as (
    select
        quantile_cont(cast("gross" as double), 0.25) as vouch_lower_quartile,
        quantile_cont(cast("gross" as double), 0.75) as vouch_upper_quartile
    from "shop"."main"."orders"
),

failing_rows as (
    select vouch_row.*
    from "shop"."main"."orders" as vouch_row
    left join summary on true
    where (
        "gross" between vouch_lower_quartile - 3 * (vouch_upper_quartile - vouch_lower_quartile)
        and vouch_upper_quartile + 3 * (vouch_upper_quartile - vouch_lower_quartile)
    ) is not true
)

select
    coalesce(cast("order_id" as varchar), 'NULL') as row_key,
    coalesce(cast("gross" as varchar), 'NULL') as observed,
    'within 3 interquartile ranges of the middle half' as expected,
    'fail' as status
from failing_rows
