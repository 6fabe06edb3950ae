-- Speed and lateness of verified orders, by origin, by destination and overall. Each order counts once.
-- These are the delivered ones. 6_on_time_rate also counts those that are overdue.
select
    case grouping(origin_state, destination_state)
        when 1 then 'origin'
        when 2 then 'destination'
        else 'overall'
    end as seen_by,
    coalesce(origin_state, destination_state) as state,
    count(*) as delivered_orders,
    avg(days_to_deliver) as mean_days_to_deliver,
    count_if(is_late) as late_orders,
    count_if(is_late) / count(is_late) as late_rate,
    sum(seller_days_late) / nullif(sum(days_late), 0) as seller_share_of_delay,
    sum(carrier_days_late) / nullif(sum(days_late), 0) as carrier_share_of_delay
from marts.fct_deliveries
where is_verified
group by grouping sets ((origin_state), (destination_state), ())
order by seen_by desc, delivered_orders desc
