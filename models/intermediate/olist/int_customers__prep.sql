with customers as (
    select * from {{ ref('stg_olist__customers') }}
    where not is_quarantined
),

orders as (
    select * from {{ ref('stg_olist__orders') }}
    where not is_quarantined
),

sequenced as (
    select
        customers.customer_id,
        customers.customer_unique_id,
        customers.zip_prefix,
        customers.city,
        customers.state,
        orders.order_id,
        orders.purchased_at,
        customers._loaded_at,
        case
            when customers.customer_unique_id is not null
                then {{ vouch.surrogate_key('customer_unique_id') }}
        end as user_sk,
        -- Orders placed in the same second are told apart by their id.
        case
            when customers.customer_unique_id is not null and orders.order_id is not null
                then row_number() over (
                    partition by customers.customer_unique_id
                    order by orders.purchased_at nulls last, orders.order_id nulls last
                )
        end as order_sequence_number
    from customers
    left join orders on customers.customer_id = orders.customer_id
)

{{ vouch.apply_rules('sequenced', key=['customer_id', 'order_id'], action='note', rules=[
    vouch.required('customer_unique_id', name='has_unknown_person',
        description='The customer record says which person it is.'),
    vouch.references('zip_prefix', ref('stg_olist__geolocation'), 'zip_prefix',
        to_where='not is_quarantined', name='customer_zip_located', flag='has_unlocated_zip',
        description="The customer's zip prefix has a point in the geolocation table."),
]) }}
