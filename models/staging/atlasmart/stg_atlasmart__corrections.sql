with renamed as (
    select
        event_id,
        approved_by,
        reason as correction_reason,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from {{ source('atlasmart', 'atlasmart_corrections') }}
)

{{ vouch.apply_rules('renamed', key='_row_id', action='quarantine',
    origin=vouch.raw_origin('atlasmart', 'atlasmart_corrections'), rules=[
    vouch.is_well_formed('atlasmart_corrections'),
    vouch.required('event_id', name='atlasmart_corrections_key_present', flag='has_missing_key'),
    vouch.ids_are_whole('atlasmart_corrections', ['event_id']),
    vouch.required('approved_by', name='is_unapproved_correction', action='flag', basis='human',
        description='The correction says who approved it. Until then it changes nothing.',
        remedy='Deliver it again with approved_by.'),
]) }}
