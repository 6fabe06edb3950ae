with parsed as (
    {{ vouch.parse_columns(source('olist', 'finance_ledger'), {
        'month': 'date',
        'revenue_brl': 'money',
    }) }}
),

renamed as (
    select
        cast(date_trunc('month', parsed_month) as date) as month,
        parsed_revenue_brl as revenue_brl,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

-- A month that is set aside is not compared, which must not look like agreement.
{{ vouch.apply_delivery_rules('renamed', 'olist', 'finance_ledger', grain=['month'],
    amount='revenue_brl', action='quarantine', rules=[
    vouch.holds("month is not null and _defect is null",
        where="_defect is distinct from 'totals row'", name='has_uncompared_month', tier='pause',
        description='Every line of the ledger can be compared with a month.',
        remedy='Correct the line in the ledger, and deliver it again.'),
]) }}
