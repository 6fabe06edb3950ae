{{ config(post_hook='{{ show_row() }}') }}

with received as (
    select
        count(*) as received_rows,
        count(case when is_quarantined then 1 end) as quarantined_rows,
        count(case when is_superseded then 1 end) as superseded_rows,
        max(_loaded_at) as _source_loaded_at
    from {{ ref('int_atlasmart__sales_judged') }}
),

certified as (
    select
        count(*) as line_count,
        count(distinct order_id) as order_count,
        coalesce(sum(quantity), 0) as units,
        coalesce(sum(amount_usd), 0) as revenue_usd,
        coalesce(sum(cost_usd), 0) as cost_usd,
        coalesce(sum(gross_profit_usd), 0) as gross_profit_usd
    from {{ ref('fct_atlasmart_sales') }}
)

select
    received.received_rows,
    received.quarantined_rows,
    received.superseded_rows,
    certified.line_count,
    certified.order_count,
    cast(certified.units as bigint) as units,
    cast(certified.revenue_usd as decimal(18, 2)) as revenue_usd,
    cast(certified.cost_usd as decimal(18, 2)) as cost_usd,
    cast(certified.gross_profit_usd as decimal(18, 2)) as gross_profit_usd,
    received._source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from received
cross join certified
