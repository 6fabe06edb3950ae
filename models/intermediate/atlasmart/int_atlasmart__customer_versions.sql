-- Of several rows with one id and valid_from, the last received is copy 1, and is the one in force.
with received as (
    select
        customer_id,
        email_address,
        customer_type,
        valid_from,
        _row_id,
        _loaded_at,
        row_number() over (partition by customer_id, valid_from order by _row_id desc) as copy_number,
        lead(valid_from) over (partition by customer_id order by valid_from, _row_id) as valid_to
    from {{ ref('stg_atlasmart__customers') }}
    where not is_quarantined
),

versions as (
    select
        {{ vouch.surrogate_key(['customer_id', 'valid_from', 'copy_number']) }} as customer_version_sk,
        *
    from received
)

{% set conditions = customer_conditions() %}
{{ vouch.apply_rules('versions', key='customer_version_sk', rules=[
    vouch.holds(conditions.missing_email, name='has_missing_email', scope='column',
        description='The customer has an email address.'),
    vouch.holds(conditions.invalid_customer_type, name='has_invalid_customer_type', scope='column',
        description='The customer is a business or an individual.'),
    vouch.holds(conditions.duplicate_id, name='has_duplicate_id', scope='aggregate',
        description='No other version of the customer starts at the same time.',
        remedy='Give each change its own valid_from.'),
    vouch.text_is_legible('atlasmart_customers', ['customer_id', 'email_address']),
]) }}
