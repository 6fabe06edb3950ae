-- Orders whose payments differ by more than a cent, and cancelled or item-less orders with a payment.
select
    order_id,
    order_status,
    payment_status,
    revenue_brl + freight_value_brl as due_brl,
    paid_brl,
    payment_difference_brl
from marts.fct_orders
where
    abs(payment_difference_brl) > 0.01
    or (paid_brl <> 0 and (order_status = 'canceled' or has_no_items))
order by abs(payment_difference_brl) desc, order_id asc
