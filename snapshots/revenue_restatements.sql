{% snapshot revenue_restatements %}

{{ config(
    schema='quality',
    unique_key='month',
    strategy='check',
    check_cols=['order_count', 'revenue_brl', 'verified_revenue_brl'],
    hard_deletes='invalidate',
) }}

    select
        month,
        order_count,
        revenue_brl,
        verified_revenue_brl
    from {{ ref('fct_revenue_monthly') }}
    where is_complete

{% endsnapshot %}
