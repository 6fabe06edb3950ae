-- The share of each first-order cohort that ordered so many months later.
select
    cast(date_trunc('month', customers.first_ordered_at) as date) as cohort,
    date_diff('month', customers.first_ordered_at, orders.purchased_at) as months_later,
    count(distinct orders.user_sk) as active_customers,
    count(distinct orders.user_sk) / max(count(distinct orders.user_sk)) over (partition by cohort)
        as retention
from marts.fct_orders as orders
inner join marts.dim_customers as customers on orders.user_sk = customers.user_sk
group by cohort, months_later
order by cohort, months_later
