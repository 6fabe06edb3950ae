select
    customer_version_sk,
    customer_id,
    email_address,
    customer_type,
    valid_from,
    valid_to,
    valid_from <= {{ vouch.now() }} and coalesce({{ vouch.now() }} < valid_to, true) as is_current,
    has_missing_email,
    has_invalid_customer_type,
    has_duplicate_id,
    is_verified,
    quality_issue_reason,
    _loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from {{ ref('int_atlasmart__customer_versions') }}
