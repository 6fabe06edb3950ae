-- Revenue by category.
select
    coalesce(products.category, 'Unknown') as category,
    sum(items.price_brl) as revenue_brl,
    sum(items.price_brl) filter (where items.is_verified) as verified_revenue_brl
from marts.fct_order_items as items
left join marts.dim_products as products on items.product_id = products.product_id
group by all
order by revenue_brl desc
