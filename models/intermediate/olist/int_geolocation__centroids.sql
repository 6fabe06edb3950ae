with places as (
    select
        zip_prefix,
        state,
        city,
        count(*) as point_count,
        count(case when is_verified then 1 end) as valid_point_count,
        -- In whole units of 1e-8 degrees, whose sum does not depend on the order of the rows or the engine.
        sum(case when is_verified then cast(round(latitude * 1e8) as bigint) end) as latitude_sum,
        sum(case when is_verified then cast(round(longitude * 1e8) as bigint) end) as longitude_sum,
        max(_loaded_at) as _loaded_at
    from {{ ref('stg_olist__geolocation') }}
    where not is_quarantined
    group by zip_prefix, state, city
),

ranked as (
    select
        *,
        row_number() over (
            partition by zip_prefix order by state is null, point_count desc, state asc, city asc nulls last
        ) as popularity
    from places
),

centroids as (
    select
        zip_prefix,
        max(case when popularity = 1 then city end) as city,
        max(case when popularity = 1 then state end) as state,
        count(distinct state) as state_count,
        cast(sum(point_count) as bigint) as point_count,
        cast(sum(valid_point_count) as bigint) as valid_point_count,
        sum(latitude_sum) / sum(valid_point_count) / 1e8 as latitude,
        sum(longitude_sum) / sum(valid_point_count) / 1e8 as longitude,
        max(_loaded_at) as _loaded_at
    from ranked
    group by zip_prefix
)

{{ vouch.apply_rules('centroids', key='zip_prefix', rules=[
    vouch.in_range('valid_point_count', min=1, name='has_no_centroid',
        description='The prefix has a point in Brazil.', remedy='Deliver a valid point for it.'),
    vouch.in_range('state_count', max=1, name='has_several_states', action='note',
        description="The prefix's points are all in one state.", remedy='Correct the stray points.'),
]) }}
