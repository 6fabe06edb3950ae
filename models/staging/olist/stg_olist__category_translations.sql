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

{{ quarantine_grain_breakers(
    'olist', 'product_category_name_translation', ['category_portuguese']
) }}
