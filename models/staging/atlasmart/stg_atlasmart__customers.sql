with parsed as (
    {{ vouch.parse_columns(source('atlasmart', 'atlasmart_customers'), {'valid_from': 'timestamp'}) }}
),

renamed as (
    select
        customer_id,
        email_address,
        lower(customer_type) as customer_type,
        parsed_valid_from as valid_from,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
)

{{ vouch.apply_rules('renamed', key='_row_id', action='quarantine',
    origin=vouch.raw_origin('atlasmart', 'atlasmart_customers'), rules=[
    vouch.is_well_formed('atlasmart_customers'),
    vouch.required(['customer_id', 'valid_from'],
        name='atlasmart_customers_key_present', flag='has_missing_key', scope='column'),
    vouch.ids_are_whole('atlasmart_customers', ['customer_id']),
]) }}
