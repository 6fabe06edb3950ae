{# The column's distinct values, in the table or in each group: exactly `values`, or including all
   of them, or with the most common among them. #}
{% test value_set(model, column_name=none, values=none, match='exactly') %}
    {% set options = vouch._options('value_set', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect_one_of('value_set', 'match', match, ['exactly', 'including', 'most_common']) %}
    {% do vouch._expect_list('value_set', 'values', values) %}
    {% set judged %}
        select
            row_key,
            value_rows || ' rows' as observed,
            {% if match == 'most_common' %}
                'one of the given values to be the most common' as expected,
                listed is not null as passes,
            {% else %}
                case when listed is null then 'no rows' else 'at least one row' end as expected,
                listed is not null and value_rows > 0 as passes,
            {% endif %}
            null as measured
        from ({{ vouch._frequencies('value_set', model, column_name, values, options) }}) as vouch_frequencies
        where {{ {'exactly': 'true', 'including': 'listed is not null', 'most_common': 'value_rows = most_rows'}[match] }}
    {% endset %}
    {{ vouch._verdicts('value_set', options, judged, {
        'columns': [column_name],
        'description': 'The values of ' ~ column_name ~ ' match the given set: ' ~ match.replace('_', ' ') ~ '.',
        'remedy': 'Find out why a value has appeared or gone, or change the set.',
    }) }}
{% endtest %}


{# A row for each group and each value that is listed or found. `listed` is its position in `values`.
   NULL counts as a value, unless it is allowed. #}
{% macro _frequencies(kind, relation, column_name, values, options) %}
    {% do vouch._expect_text(kind, 'column_name', column_name) %}
    {% set column, groups = vouch._column(column_name), vouch._groups(options) %}
    {% set listed = [] %}
    {% for value in values %}
        {% do listed.append({'listed': loop.index0, 'label': value | string | lower if value is boolean else value}) %}
    {% endfor %}
    with vouch_found as (
        select vouch_group, listed, case when listed is null then label end as label, count(*) as value_rows
        from (
            select
                {{ groups.identity }} as vouch_group,
                case
                    {% for value in values %}
                    when {{ vouch._member(kind, [column_name], [value]).sql }} then {{ loop.index0 }}
                    {% endfor %}
                end as listed,
                {{ vouch._text([column]) }} as label
            from {{ vouch._table(relation, 'vouch_input', column ~ ' is not null' if options.get('allow_null')) }}
        ) as vouch_values
        group by 1, 2, 3
    ),

    vouch_listed as (
        select vouch_group, listed, label
        from (select distinct vouch_group from vouch_found) as vouch_groups
        cross join ({{ vouch._rows(listed, {'listed': 'integer', 'label': 'string'}) }}) as vouch_given
    )

    select
        {{ "vouch_group.label || ': ' ||" if groups.columns }} coalesce(vouch_listed.label, vouch_found.label) as row_key,
        listed,
        coalesce(value_rows, 0) as value_rows,
        sum(value_rows) over (partition by vouch_group) as group_rows,
        max(value_rows) over (partition by vouch_group) as most_rows
    from vouch_found
    full join vouch_listed using (vouch_group, listed)
{% endmacro %}
