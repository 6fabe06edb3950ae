{{ config(materialized='view') }}

-- An address that the current version lacks is not fetched from an older one: it may have been withdrawn.
select
    customer_id,
    email_address,
    case when has_invalid_customer_type then 'unknown' else customer_type end as customer_type,
    valid_from,
    _source_loaded_at,
    _dbt_updated_at
from {{ ref('dim_atlasmart_customers') }}
where is_current and not has_missing_email
