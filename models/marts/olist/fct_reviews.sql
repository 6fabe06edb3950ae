with reviews as (
    select
        review_id,
        order_id,
        review_score,
        has_comment,
        asked_at,
        answered_at,
        unreadable_values,
        _loaded_at
    from {{ ref('stg_olist__order_reviews') }}
    where not is_quarantined
),

judged as (
    {{ vouch.apply_rules('reviews', key=['review_id', 'order_id'], action='note', rules=[
        vouch.in_range('review_score', min=1, max=5, name='has_invalid_score', action='flag'),
        vouch.first_of('review_id', order_by=['answered_at', 'order_id'], name='is_duplicate_review',
            description='The review is not a further copy of one that covers another order.',
            remedy='None. Leave these rows out when counting reviews.'),
        vouch.unique_key('order_id', name='has_several_reviews',
            description='The order has no other review.',
            remedy="None. Average an order's reviews before averaging orders."),
        vouch.references('order_id', ref('stg_olist__orders'), 'order_id',
            to_where='not is_quarantined', name='review_order_known', flag='has_unknown_order'),
        vouch.is_readable('order_reviews'),
    ]) }}
)

select
    review_id,
    order_id,
    review_score,
    has_comment,
    asked_at,
    answered_at,
    has_invalid_score,
    is_duplicate_review,
    has_several_reviews,
    has_unknown_order,
    has_unreadable_value,
    is_verified,
    quality_issue_reason,
    _loaded_at as _source_loaded_at,
    {{ vouch.now() }} as _dbt_updated_at
from judged
