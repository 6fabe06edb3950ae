with sold as (
    select
        cast(date_trunc('month', purchased_at) as date) as month,
        count(*) as order_count,
        count(case when item_count > 0 then 1 end) as orders_with_items,
        sum(revenue_brl) as revenue_brl,
        sum(net_sales_brl) as net_sales_brl,
        sum(verified_revenue_brl) as verified_revenue_brl,
        max(_source_loaded_at) as _source_loaded_at
    from {{ ref('fct_orders') }}
    where purchased_at <= {{ vouch.now() }}
    group by cast(date_trunc('month', purchased_at) as date)
),

span as (
    select
        min(month) as first_month,
        max(month) as last_month,
        max(_source_loaded_at) as _source_loaded_at
    from sold
),

calendar as (
    select
        {{ vouch.each_period('first_month', 'last_month', 'month', 'date') }} as month,
        last_month,
        _source_loaded_at
    from span
),

-- With no month left out, the row 1 or 12 before is the calendar month 1 or 12 before.
months as (
    select
        calendar.month,
        calendar._source_loaded_at,
        calendar.month < calendar.last_month as is_complete,
        coalesce(sold.order_count, 0) as order_count,
        coalesce(sold.orders_with_items, 0) as orders_with_items,
        coalesce(sold.revenue_brl, 0) as revenue_brl,
        coalesce(sold.net_sales_brl, 0) as net_sales_brl,
        coalesce(sold.verified_revenue_brl, 0) as verified_revenue_brl
    from calendar
    left join sold on calendar.month = sold.month
)

select
    month,
    is_complete,
    order_count,
    orders_with_items,
    cast(revenue_brl as decimal(18, 2)) as revenue_brl,
    cast(net_sales_brl as decimal(18, 2)) as net_sales_brl,
    cast(revenue_brl - net_sales_brl as decimal(18, 2)) as cancelled_revenue_brl,
    cast(verified_revenue_brl as decimal(18, 2)) as verified_revenue_brl,
    cast(revenue_brl - verified_revenue_brl as decimal(18, 2)) as at_risk_revenue_brl,
    -- Divided in cents, so that half a cent is exact and rounds up.
    cast(round(100 * revenue_brl / nullif(orders_with_items, 0)) / 100 as decimal(18, 2))
        as average_order_value_brl,
    case
        when is_complete
            then cast(revenue_brl as double) / nullif(lag(revenue_brl) over (order by month), 0) - 1
    end as month_on_month_change,
    case
        when is_complete
            then cast(revenue_brl as double) / nullif(lag(revenue_brl, 12) over (order by month), 0) - 1
    end as year_on_year_change,
    cast(case
        when is_complete then sum(revenue_brl) over (partition by year(month) order by month)
    end as decimal(18, 2)) as year_to_date_revenue_brl,
    _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from months
order by month
