-- The mix of payment types and instalments.
select
    payment_type,
    payment_installments,
    count(*) as payment_count,
    sum(payment_value_brl) as paid_brl,
    sum(payment_value_brl) / sum(sum(payment_value_brl)) over () as share_of_paid
from marts.fct_payments
group by payment_type, payment_installments
order by payment_type, payment_installments
