-- Every published version of a closed month that has changed. No rows means that none has.
select
    month,
    revenue_brl,
    revenue_brl - lag(revenue_brl) over (partition by month order by dbt_valid_from) as change_brl,
    dbt_valid_from as published_from,
    dbt_valid_to as published_until
from quality.revenue_restatements
qualify count(dbt_valid_to) over (partition by month) > 0
order by month, dbt_valid_from
