with renamed as (
    select
        seller_id,
        {{ zip_prefix('seller_zip_code_prefix') }} as zip_prefix,
        seller_city as city,
        upper(seller_state) as state,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from {{ source('olist', 'sellers') }}
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'olist', 'sellers', grain=['seller_id'], action='quarantine', rules=[
    vouch.ids_are_whole('sellers', ['seller_id']),
    vouch.text_is_legible('sellers', ['city'], action='quarantine'),
]) }}
