-- The on-time rate by destination and overall. An order that is overdue counts as not on time.
select
    case when grouping(customer_state) = 1 then 'overall' else customer_state end as destination,
    count_if(not is_late) as on_time_orders,
    count_if(is_late) as late_orders,
    count_if(is_overdue) as overdue_orders,
    count_if(not is_late) / count(*) as on_time_rate,
    count_if(not is_late) / nullif(count(is_late), 0) as on_time_rate_of_delivered
from marts.fct_orders
where is_late is not null or is_overdue
group by grouping sets ((customer_state), ())
order by count(*) desc, destination asc
