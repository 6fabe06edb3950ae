with renamed as (
    select
        customer_id,
        customer_unique_id,
        {{ zip_prefix('customer_zip_code_prefix') }} as zip_prefix,
        customer_city as city,
        upper(customer_state) as state,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from {{ source('olist', 'customers') }}
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'olist', 'customers', grain=['customer_id'],
    action='quarantine', rules=[
    vouch.ids_are_whole('customers', ['customer_id', 'customer_unique_id']),
    vouch.text_is_legible('customers', ['city']),
]) }}
