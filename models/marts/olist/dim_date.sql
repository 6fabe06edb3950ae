with times as (
    select
        least(purchased_at, approved_at, shipped_at, delivered_at, promised_at) as first_at,
        greatest(purchased_at, approved_at, shipped_at, delivered_at, promised_at) as last_at,
        _source_loaded_at
    from {{ ref('fct_orders') }}
    union all
    select
        least(asked_at, answered_at) as first_at,
        greatest(asked_at, answered_at) as last_at,
        _source_loaded_at
    from {{ ref('fct_reviews') }}
    union all
    select
        ship_by_at as first_at,
        ship_by_at as last_at,
        _source_loaded_at
    from {{ ref('fct_order_items') }}
),

span as (
    select
        cast(min(first_at) as date) as first_day,
        cast(max(last_at) as date) as last_day,
        max(_source_loaded_at) as _source_loaded_at
    from times
),

days as (
    select
        {{ vouch.each_period('first_day', 'last_day', 'day', 'date') }} as date_day,
        _source_loaded_at
    from span
)

select
    date_day,
    cast(date_trunc('month', date_day) as date) as month_start,
    cast(date_trunc('quarter', date_day) as date) as quarter_start,
    cast(year(date_day) as integer) as year_number,
    cast(month(date_day) as integer) as month_number,
    cast({{ days_between("date_trunc('week', date_day)", 'date_day') }} + 1 as integer) as weekday_number,
    _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from days
