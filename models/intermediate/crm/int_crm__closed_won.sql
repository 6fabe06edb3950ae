with won as (
    select
        opportunity_id,
        close_date,
        amount,
        opportunity_type,
        acv,
        start_date,
        end_date,
        source_system,
        sf_id,
        unreadable_values,
        _loaded_at,
        _absent
    from {{ ref('stg_crm__opportunities') }}
    where not is_quarantined and stage = 'Closed Won'
)

{{ vouch.apply_rules('won', key='opportunity_id', amount='amount', rules=[
    vouch.in_range('amount', min=0, exclusive=true, name='has_invalid_amount'),
    vouch.required('close_date', name='has_no_close_date'),
    vouch.in_range('acv', min=0, exclusive=true, name='has_invalid_acv',
        where=was_delivered(['acv']) ~ " and lower(opportunity_type) = 'new business'",
        description='New Business has an ACV above 0.'),
    vouch.compares('start_date', '<', 'end_date', allow_null=true, name='has_invalid_term',
        where=was_delivered(['start_date', 'end_date']),
        description='The contract starts before it ends.'),
    vouch.required('sf_id', name='has_missing_sf_id',
        where=was_delivered(['sf_id']) ~ " and lower(source_system) = 'salesforce'",
        description='A row from Salesforce has its Salesforce id.'),
    vouch.is_readable('opportunities'),
    vouch.ids_are_whole('closed_won', ['sf_id'], action='flag'),
    vouch.text_is_legible('closed_won', ['opportunity_id', 'opportunity_type', 'source_system', 'sf_id']),
]) }}
