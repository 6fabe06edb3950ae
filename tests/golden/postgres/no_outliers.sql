with summary as (
    select
        percentile_cont(0.25) within group (order by cast("gross" as double precision)) as vouch_lower_quartile,
        percentile_cont(0.75) within group (order by cast("gross" as double precision)) as vouch_upper_quartile
    from "shop"."main"."orders"
    where (scale("gross") is not null or "gross" is null)
),

failing_rows as (
    select vouch_row.*
    from "shop"."main"."orders" as vouch_row
    left join summary on true
    where (
        "gross" between vouch_lower_quartile - 3 * (vouch_upper_quartile - vouch_lower_quartile)
        and vouch_upper_quartile + 3 * (vouch_upper_quartile - vouch_lower_quartile)
        and (scale("gross") is not null or "gross" is null)
    ) is not true
)

select
    coalesce(cast("order_id" as text), 'NULL') as row_key,
    coalesce(cast("gross" as text), 'NULL') as observed,
    'within 3 interquartile ranges of the middle half' as expected,
    'fail' as status
from failing_rows
