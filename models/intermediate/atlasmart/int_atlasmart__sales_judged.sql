with sales as (
    select * from {{ ref('stg_atlasmart__sales') }}
),

-- The first approval counts, so that delivering an old one again changes nothing.
approvals as (
    select
        event_id,
        min(_row_id) as approval_row_id,
        min(_delivery) as approval_delivery,
        min_by(approved_by, _row_id) as approved_by
    from {{ ref('stg_atlasmart__corrections') }}
    where is_verified
    group by event_id
),

first_known as (
    select
        sales._row_id,
        min(customers._delivery) as customer_delivery
    from sales
    inner join {{ ref('stg_atlasmart__customers') }} as customers
        on sales.customer_id = customers.customer_id and sales.event_at >= customers.valid_from
    where not customers.is_quarantined
    group by sales._row_id
),

-- An orphan takes its place in the queue when its customer arrives. Were it to keep its own
-- delivery's place, it would displace a fact that was accepted in the meantime.
queued as (
    select
        sales.*,
        approvals.approval_row_id,
        approvals.approval_delivery,
        approvals.approved_by,
        greatest(sales._delivery, first_known.customer_delivery) as queued_in_delivery
    from sales
    left join first_known on sales._row_id = first_known._row_id
    left join approvals on sales.event_id = approvals.event_id
),

{% set arrival = ['queued_in_delivery', '_row_id'] %}
{% set ids = ['event_id', 'order_id', 'customer_id', 'product_id'] %}
judged as (
    {{ vouch.apply_rules('queued', key='_row_id', amount='amount_usd', action='quarantine',
        origin=vouch.raw_origin('atlasmart', 'atlasmart_sales', 'amount_usd'),
        superseded='is_superseded', resolution='resolution', rules=[
        vouch.first_of('event_id', arrival, allow_null=true,
            name='event_id_unique', flag='is_duplicate_event',
            description='No earlier valid row has this event.',
            remedy='None for a plain redelivery. A different sale needs its own event_id.'),
        vouch.first_of(['order_id', 'line_id'], arrival, unless='approved_by is not null', allow_null=true,
            name='declared_grain_unique', flag='has_grain_conflict',
            description='No earlier valid row has this order line.',
            remedy='To replace the accepted sale, deliver an approved correction that names this event.'),
        vouch.in_set('channel', ['web', 'mobile', 'store'],
            name='accepted_channel_values', flag='has_invalid_channel'),
        vouch.holds('quantity > 0 and quantity < 1000000000 and amount_usd >= 0 and cost_usd >= 0',
            name='business_measure_ranges', flag='has_invalid_range',
            description='The quantity is above 0 and under a billion, and the amount and cost are at least 0.',
            remedy='Deliver the repaired row under the same event_id.'),
        vouch.references('customer_id', ref('int_atlasmart__customer_versions'), 'customer_id',
            as_of='event_at', valid_from='valid_from', valid_to='valid_to', where='event_at is not null',
            name='customer_relationship', flag='is_orphan_customer',
            description="The customer existed at the event's time.",
            remedy='Deliver the customer. The sale is then accepted by itself.'),
        vouch.not_future('event_at', as_of='_loaded_at', allow_null=true,
            name='event_not_in_future', flag='is_future_event'),
        vouch.required(['event_id', 'order_id', 'line_id', 'product_id', 'event_at'],
            name='sale_is_complete', flag='has_missing_value'),
        vouch.is_readable('atlasmart_sales', action='quarantine'),
        vouch.is_well_formed('atlasmart_sales'),
        vouch.ids_are_whole('atlasmart_sales', ids),
        vouch.text_is_legible('atlasmart_sales', ids, action='quarantine'),
    ]) }}
),

-- Several rows of one order line get past the rules only by correction, and the latest prevails.
ranked as (
    select
        *,
        row_number() over (
            partition by order_id, line_id, is_quarantined
            order by
                approved_by is null,
                greatest(approval_delivery, queued_in_delivery) desc,
                approval_row_id desc,
                _row_id asc
        ) as precedence,
        min(_row_id) over (partition by order_id, line_id, is_quarantined) as first_row_of_line,
        min(case when not is_quarantined then _row_id end) over (partition by event_id) as accepted_row_id
    from judged
)

select
    *,
    not is_quarantined and precedence > 1 as is_superseded,
    case
        when is_quarantined and accepted_row_id > _row_id then 'Repaired by a later row'
        when is_quarantined then null
        when approved_by is not null and _row_id > first_row_of_line
            then 'Correction approved by ' || approved_by
        when queued_in_delivery > _delivery then 'Customer arrived in delivery ' || queued_in_delivery
    end as resolution
from ranked
