select * from {{ ref('orders_judged') }}
where not is_quarantined
