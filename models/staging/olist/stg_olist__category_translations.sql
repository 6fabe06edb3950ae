with renamed as (
    select
        lower(product_category_name) as category_portuguese,
        product_category_name_english as category_english,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from {{ source('olist', 'product_category_name_translation') }}
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'olist', 'product_category_name_translation',
    grain=['category_portuguese']) }}
