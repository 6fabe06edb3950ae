with parsed as (
    {{ vouch.parse_columns(source('olist', 'geolocation'), {
        'geolocation_lat': 'double',
        'geolocation_lng': 'double',
    }) }}
),

renamed as (
    select
        {{ zip_prefix('geolocation_zip_code_prefix') }} as zip_prefix,
        parsed_geolocation_lat as latitude,
        parsed_geolocation_lng as longitude,
        geolocation_city as city,
        upper(geolocation_state) as state,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

-- A box around the mainland, and one around each group of Brazil's oceanic islands.
{% set in_brazil %}
    (latitude between -33.76 and 5.28 and longitude between -74.00 and -34.78)
    or (latitude between -3.95 and -3.75 and longitude between -33.90 and -32.30)
    or (latitude between -20.60 and -20.40 and longitude between -29.40 and -28.80)
    or (latitude between 0.90 and 0.95 and longitude between -29.40 and -29.30)
{% endset %}

{{ vouch.apply_rules('renamed', key='_row_id', origin=vouch.raw_origin('olist', 'geolocation'), rules=[
    vouch.is_well_formed('geolocation'),
    vouch.required('zip_prefix',
        name='geolocation_key_present', flag='has_missing_key', action='quarantine'),
    vouch.holds(in_brazil, name='is_outside_brazil',
        description='The point lies in Brazil. One that does not is left out of its centroid.'),
    vouch.is_readable('geolocation'),
]) }}
