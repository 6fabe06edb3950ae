-- Orders that are past their promised day and still undelivered, from the longest wait.
select
    order_id,
    order_status,
    customer_state,
    promised_at,
    days_overdue,
    net_sales_brl
from marts.fct_orders
where is_overdue
order by days_overdue desc, order_id asc
