-- Revenue by seller.
select
    seller_id,
    sum(price_brl) as revenue_brl,
    sum(price_brl) filter (where is_verified) as verified_revenue_brl
from marts.fct_order_items
group by seller_id
order by revenue_brl desc
