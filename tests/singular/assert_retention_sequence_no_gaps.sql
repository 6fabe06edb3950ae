{{ config(meta={
    'scope': 'aggregate',
    'remedy': 'Check the numbering in int_customers__prep, and the joins after it.',
}) }}

-- Distinct numbers from 1 up to their own count leave no room for a gap or a tie.
select
    user_sk,
    count(*) as order_count,
    max(order_sequence_number) as last_sequence_number
from {{ ref('fct_orders') }}
where user_sk is not null
group by user_sk
having
    count(distinct order_sequence_number) <> count(*)
    or min(order_sequence_number) <> 1
    or max(order_sequence_number) <> count(*)
