{# The column is not wholly empty. Unlike a metric, it stops at the first value that it finds. #}
{% test has_values(model, column_name=none) %}
    {% set options = vouch._options('has_values', kwargs, []) %}
    {% do vouch._expect_text('has_values', 'column_name', column_name) %}
    {% set types = vouch._types_of(model) %}
    {% set value = vouch._value(column_name, types) %}
    {% set judged %}
        with first_row as (
            select 1 as one
            from {{ model }}
            limit 1
        ),

        first_filled_row as (
            select true as is_found
            from {{ model }}
            where {{ vouch._and([value ~ ' is not null', vouch._finite([value], types)]) }}
            limit 1
        ),

        judged as (
            select
                'all rows' as row_key,
                case when is_found then 'a value' else 'no value' end as observed,
                'at least one value' as expected,
                null as measured,
                is_found as passes
            from first_row
            left join first_filled_row on true
        )
    {% endset %}
    {% do return(vouch._verdicts('has_values', options, judged, {
        'columns': [column_name],
        'description': column_name ~ ' has at least one value.',
        'remedy': 'Find out why the column is empty. It may have been renamed at the source.',
    })) %}
{% endtest %}
