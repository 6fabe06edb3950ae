-- dbt-utils writes the SQL that depends on the data; vouch checks the result.
select
    cast(ordered_at as date) as order_date,
    {{ dbt_utils.pivot(
        'channel', dbt_utils.get_column_values(ref('orders'), 'channel'), then_value='gross'
    ) }}
from {{ ref('orders') }}
group by order_date
