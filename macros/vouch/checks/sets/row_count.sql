{# The number of rows, or of rows in each group, lies between `min` and `max`. With no rows there
   are no groups, and the count judged is 0. #}
{% test row_count(model, min=none, max=none) %}
    {% set options = vouch._options('row_count', kwargs, ['group_by', 'tolerance']) %}
    {% set bounds = vouch._bounds('row_count', 'vouch_rows', min, max, numeric=true) %}
    {% set groups = vouch._groups(options) %}
    {% set judged %}
        select
            row_key,
            vouch_rows as observed,
            {{ vouch.literal(bounds.words) }} as expected,
            vouch_rows as measured,
            {{ bounds.sql }} as passes
        from (
            select {{ groups.key }} as row_key, count(*) as vouch_rows
            from {{ vouch._table(model, 'vouch_input') }}
            {{ groups.group_by }}
            {% if groups.columns %}
            union all
            select 'all rows', 0 where not exists (select 1 from {{ model }})
            {% endif %}
        ) as vouch_counts
    {% endset %}
    {{ vouch._verdicts('row_count', options, judged, {
        'is_measured': true,
        'counts_rows': true,
        'description': 'The number of rows is ' ~ bounds.words ~ '.',
        'remedy': 'Check that the whole export arrived, and that no filter or join changed the count.',
    }) }}
{% endtest %}
