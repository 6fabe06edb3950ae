with parsed as (
    {{ vouch.parse_columns(source('olist', 'order_reviews'), {
        'review_score': 'integer',
        'review_creation_date': 'timestamp',
        'review_answer_timestamp': 'timestamp',
    }) }}
),

renamed as (
    select
        review_id,
        order_id,
        parsed_review_score as review_score,
        review_comment_message is not null as has_comment,
        parsed_review_creation_date as asked_at,
        parsed_review_answer_timestamp as answered_at,
        unreadable_values,
        _row_id,
        _delivery,
        _loaded_at,
        _defect
    from parsed
    where _is_current
)

{{ vouch.apply_delivery_rules('renamed', 'olist', 'order_reviews', grain=['review_id', 'order_id'],
    action='quarantine', rules=[
    vouch.ids_are_whole('order_reviews', ['review_id', 'order_id']),
]) }}
