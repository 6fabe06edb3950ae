with products as (
    select * from {{ ref('stg_olist__products') }}
    where not is_quarantined
),

translations as (
    select * from {{ ref('stg_olist__category_translations') }}
    where not is_quarantined
),

translated as (
    select
        products.product_id,
        products.category_portuguese,
        translations.category_english,
        products.name_length,
        products.description_length,
        products.photo_count,
        products.weight_g,
        products.length_cm,
        products.height_cm,
        products.width_cm,
        products.unreadable_values,
        products._loaded_at,
        coalesce(translations.category_english, products.category_portuguese, 'Unknown') as category
    from products
    left join translations on products.category_portuguese = translations.category_portuguese
)

{{ vouch.apply_rules('translated', key='product_id', action='note', owner='catalogue', rules=[
    vouch.required('category_portuguese', name='is_missing_category',
        description='The product has a category.'),
    vouch.required('category_english', where='category_portuguese is not null',
        name='is_missing_translation', description="The product's category has an English name."),
    vouch.required(['weight_g', 'length_cm', 'height_cm', 'width_cm'], name='is_missing_dimensions',
        description='The product has a weight, a length, a height and a width.'),
    vouch.holds('weight_g > 0', allow_null=true, name='has_zero_weight', scope='column',
        description='The product weighs more than nothing.'),
    vouch.is_readable('products'),
]) }}
