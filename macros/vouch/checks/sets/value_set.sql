{# The column's distinct values, in the table or in each group: exactly `values`, or including all
   of them, or with the most common among them. #}
{% test value_set(model, column_name=none, values=none, match='exactly') %}
    {% set options = vouch._options('value_set', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect_one_of('value_set', 'match', match, ['exactly', 'including', 'most_common']) %}
    {% do vouch._expect_list('value_set', 'values', values) %}
    {% set judged %}
        with {{ vouch._frequencies('value_set', model, column_name, values, options) }},

        judged as (
            select
                row_key,
                value_rows || ' rows' as observed,
                {% if match == 'most_common' %}
                'one of the given values to be the most common' as expected,
                listed_as is not null as passes,
                {% else %}
                case when listed_as is null then 'no rows' else 'at least one row' end as expected,
                listed_as is not null and value_rows > 0 as passes,
                {% endif %}
                null as measured
            from frequencies
            {{ 'where listed_as is not null' if match == 'including' }}
            {{ 'where value_rows = most_rows' if match == 'most_common' }}
        )
    {% endset %}
    {% do return(vouch._verdicts('value_set', options, judged, {
        'columns': [column_name],
        'description': 'The values of ' ~ column_name ~ ' match the given set: ' ~ match.replace('_', ' ') ~ '.',
        'remedy': 'Find out why a value has appeared or gone, or change the set.',
    })) %}
{% endtest %}
