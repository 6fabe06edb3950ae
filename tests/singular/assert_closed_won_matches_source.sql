{{ config(meta={'relation': 'fct_closed_won'}) }}

{% set won_in_source %}
    (
        select
            opportunity_id,
            {{ vouch.parse('close_date', 'date') }} as close_date,
            {{ vouch.parse('amount', 'money') }} as amount,
            {{ vouch.parse('acv', 'money') }} as acv,
            {{ vouch.parse('start_date', 'date') }} as start_date,
            {{ vouch.parse('end_date', 'date') }} as end_date,
            sf_id
        from {{ source('crm', 'opportunities') }}
        where _is_current and lower(stage) = 'closed won'
            and _row_id not in (select _row_id from {{ ref('stg_crm__opportunities') }} where is_quarantined)
    ) as won
{% endset %}

-- A missing row is a fault of completeness, an extra one of precision, and a changed one of fidelity.
{{ vouch.test_same_rows(
    ref('fct_closed_won'), won_in_source, key='opportunity_id',
    columns=['opportunity_id', 'close_date', 'amount', 'acv', 'start_date', 'end_date', 'sf_id'],
) }}
