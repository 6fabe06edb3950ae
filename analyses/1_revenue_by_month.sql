-- Total, verified and at-risk revenue, net sales, orders and growth, by month.
select
    month,
    revenue_brl,
    net_sales_brl,
    verified_revenue_brl,
    at_risk_revenue_brl,
    order_count,
    average_order_value_brl,
    month_on_month_change,
    year_on_year_change,
    year_to_date_revenue_brl
from marts.fct_revenue_monthly
order by month
