with parsed as (
    {{ vouch.parse_columns(source('atlasmart', 'atlasmart_sales'), {
        'line_id': 'integer',
        'quantity': 'integer',
        'amount_usd': 'money',
        'cost_usd': 'money',
        'event_at': 'timestamp',
    }) }}
)

select
    event_id,
    order_id,
    parsed_line_id as line_id,
    customer_id,
    product_id,
    lower(channel) as channel,
    parsed_quantity as quantity,
    parsed_amount_usd as amount_usd,
    parsed_cost_usd as cost_usd,
    parsed_event_at as event_at,
    unreadable_values,
    _row_id,
    _delivery,
    _loaded_at,
    _defect
from parsed
