{{ config(meta={'relation': 'fct_closed_won'}) }}

{% set won_in_source %}
    (
        select
            opportunity_id,
            {{ vouch.parse('close_date', 'date') }} as close_date,
            {{ vouch.parse('amount', 'money') }} as amount
        from {{ source('crm', 'opportunities') }}
        where _is_current and lower(stage) = 'closed won'
            and _row_id not in (select _row_id from {{ ref('stg_crm__opportunities') }} where is_quarantined)
    ) as won
{% endset %}

-- A missing row is a fault of completeness, an extra one of precision, and a changed one of fidelity.
{{ vouch.test_same_rows(
    ref('fct_closed_won'), won_in_source, ['opportunity_id', 'close_date', 'amount'], key='opportunity_id'
) }}
