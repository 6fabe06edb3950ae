with sellers as (
    select
        seller_id,
        zip_prefix,
        city,
        state,
        _loaded_at
    from {{ ref('stg_olist__sellers') }}
    where not is_quarantined
),

judged as (
    {{ vouch.apply_rules('sellers', key='seller_id', action='note', rules=[
        vouch.references('zip_prefix', ref('stg_olist__geolocation'), 'zip_prefix',
            to_where='not is_quarantined', name='seller_zip_located', flag='has_unlocated_zip',
            description="The seller's zip prefix has a point in the geolocation table."),
    ]) }}
)

select
    seller_id,
    zip_prefix,
    city,
    state,
    has_unlocated_zip,
    is_verified,
    quality_issue_reason,
    _loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from judged
