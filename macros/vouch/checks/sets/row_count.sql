{# The number of rows, or of rows in each group, lies between `min` and `max`. With no rows there
   are no groups, and the count judged is 0. #}
{% test row_count(model, min=none, max=none) %}
    {% set options = vouch._options('row_count', kwargs, ['group_by', 'tolerance']) %}
    {% set bounds = vouch._bounds('row_count', 'row_count', {'row_count': 'integer'}, min, max, numeric=true) %}
    {% set groups = vouch._groups(options, vouch._types_of(model) if options.get('group_by') else {}) %}
    {% set judged %}
        with counts as (
            select
                {{ groups.select }}
                count(*) as row_count
            from {{ model }}
            {{ groups.group_by }}
        ),

        {% if groups.columns %}
        labelled as (
            select {{ groups.label }} as row_key, row_count
            from counts
            union all
            select 'all rows', 0
            where not exists (select 1 from {{ model }})
        ),

        {% endif %}
        judged as (
            select
                {{ 'row_key' if groups.columns else "'all rows' as row_key" }},
                row_count as observed,
                {{ vouch.literal(bounds.words) }} as expected,
                row_count as measured,
                {{ bounds.sql }} as passes
            from {{ 'labelled' if groups.columns else 'counts' }}
        )
    {% endset %}
    {% do return(vouch._verdicts('row_count', options, judged, {
        'is_measured': not groups.columns,
        'unit': 'row',
        'counts_rows': true,
        'description': 'The number of rows is ' ~ bounds.words ~ '.',
        'remedy': 'Check that the whole export arrived, and that no filter or join changed the count.',
    })) %}
{% endtest %}
