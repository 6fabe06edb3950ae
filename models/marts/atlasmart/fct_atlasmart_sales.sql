with sales as (
    select * from {{ ref('int_atlasmart__sales_judged') }}
    where not is_quarantined and not is_superseded
),

customers as (
    select * from {{ ref('dim_atlasmart_customers') }}
)

select
    sales.event_id,
    sales.order_id,
    sales.line_id,
    sales.customer_id,
    customers.customer_version_sk,
    sales.product_id,
    sales.channel,
    sales.quantity,
    sales.amount_usd,
    sales.cost_usd,
    cast(sales.amount_usd - sales.cost_usd as decimal(18, 2)) as gross_profit_usd,
    sales.event_at,
    sales._loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from sales
left join customers
    on
        sales.customer_id = customers.customer_id
        and sales.event_at >= customers.valid_from
        and sales.event_at < coalesce(customers.valid_to, timestamp '9999-12-31')
