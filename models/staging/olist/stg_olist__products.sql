with parsed as (
    {{ vouch.parse_columns(source('olist', 'products'), {
        'product_name_lenght': 'integer',
        'product_description_lenght': 'integer',
        'product_photos_qty': 'integer',
        'product_weight_g': 'decimal(12,3)',
        'product_length_cm': 'decimal(12,3)',
        'product_height_cm': 'decimal(12,3)',
        'product_width_cm': 'decimal(12,3)',
    }) }}
),

renamed as (
    select
        product_id,
        lower(product_category_name) as category_portuguese,
        parsed_product_name_lenght as name_length,
        parsed_product_description_lenght as description_length,
        parsed_product_photos_qty as photo_count,
        parsed_product_weight_g as weight_g,
        parsed_product_length_cm as length_cm,
        parsed_product_height_cm as height_cm,
        parsed_product_width_cm as width_cm,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'olist', 'products', grain=['product_id'],
    action='quarantine', rules=[
    vouch.ids_are_whole('products', ['product_id']),
    vouch.text_is_legible('products', ['category_portuguese'], action='quarantine'),
]) }}
