select
    zip_prefix,
    city,
    state,
    latitude,
    longitude,
    point_count,
    valid_point_count,
    has_no_centroid,
    has_several_states,
    is_verified,
    quality_issue_reason,
    _loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from {{ ref('int_geolocation__centroids') }}
