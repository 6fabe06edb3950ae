-- What a late delivery does to the review score, on verified orders.
select
    is_late,
    count(*) as delivered_orders,
    count(review_score) as reviewed_orders,
    avg(review_score) as mean_review_score
from marts.fct_deliveries
where is_verified
group by is_late
order by is_late
