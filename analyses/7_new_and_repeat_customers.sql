-- New and repeat customers by month. Someone who orders twice in their first month is both.
select
    cast(date_trunc('month', purchased_at) as date) as month,
    count_if(not is_repeat) as new_customers,
    count(distinct user_sk) filter (where is_repeat) as repeat_customers,
    count_if(is_repeat) as repeat_orders
from marts.fct_orders
group by all
order by month
