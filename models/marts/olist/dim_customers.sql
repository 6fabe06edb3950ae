with customers as (
    select * from {{ ref('int_customers__prep') }}
    where user_sk is not null
),

-- A person's address is the one on their latest order.
persons as (
    select
        *,
        count(order_id) over (partition by user_sk) as order_count,
        min(purchased_at) over (partition by user_sk) as first_ordered_at,
        max(purchased_at) over (partition by user_sk) as last_ordered_at,
        row_number() over (
            partition by user_sk order by order_sequence_number desc nulls last, customer_id asc
        ) as recency
    from customers
)

select
    user_sk,
    customer_unique_id,
    zip_prefix,
    city,
    state,
    has_unlocated_zip,
    order_count,
    first_ordered_at,
    last_ordered_at,
    _loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from persons
where recency = 1
