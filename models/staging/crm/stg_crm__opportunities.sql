{% set stages = ['Prospecting', 'Negotiation', 'Closed Won', 'Closed Lost'] %}

with parsed as (
    {{ vouch.parse_columns(source('crm', 'opportunities'), {
        'close_date': 'date',
        'amount': 'money',
        'acv': 'money',
        'start_date': 'date',
        'end_date': 'date',
    }) }}
),

renamed as (
    select
        opportunity_id,
        case
            {% for stage in stages %}
                when lower(stage) = '{{ stage | lower }}' then '{{ stage }}'
            {% endfor %}
            else stage
        end as stage,
        parsed_close_date as close_date,
        parsed_amount as amount,
        type as opportunity_type,
        parsed_acv as acv,
        parsed_start_date as start_date,
        parsed_end_date as end_date,
        source_system,
        sf_id,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect,
        _absent
    from parsed
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'crm', 'opportunities', grain=['opportunity_id'],
    amount='amount', action='quarantine', rules=[
    vouch.in_set('stage', stages, name='has_unknown_stage',
        remedy="Map the export's stages under `values` in vouch.yml."),
    vouch.ids_are_whole('opportunities', ['opportunity_id']),
]) }}
