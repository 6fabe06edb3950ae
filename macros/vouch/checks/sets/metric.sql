{# One number worked out from the rows, or from each group, lies between `min` and `max`. It is a
   named `measure` of the column, or any aggregate `expression`. NULL values are left out, as SQL
   does; a measure that comes out NULL, NaN or infinite fails. #}
{% test metric(model, column_name=none, measure=none, expression=none, min=none, max=none, quantile=none, other=none) %}
    {% set options = vouch._options('metric', kwargs, ['group_by', 'tolerance', 'unit']) %}
    {% set types = vouch._types_of(model) %}
    {% set value = vouch._measure('metric', column_name, types, measure, expression, quantile, other) %}
    {% set bounds = vouch._bounds('metric', 'figure', {'figure': value.family} if value.family else {}, min, max) %}
    {% set groups = vouch._groups(options, types) %}
    {% set judged %}
        with figures as (
            select
                {{ groups.select }}
                {{ value.sql }} as figure
            from {{ model }}
            {{ groups.group_by or 'having count(*) > 0' }}
        ),

        judged as (
            select
                {{ groups.label }} as row_key,
                figure as observed,
                {{ vouch.literal(bounds.words) }} as expected,
                {{ 'figure' if value.family in ['integer', 'decimal', 'float'] else vouch._sql('try_number', 'figure', vouch._type('double')) }} as measured,
                {{ bounds.sql }} as passes
            from figures
        )
    {% endset %}
    {% do return(vouch._verdicts('metric', options, judged, {
        'is_measured': not groups.columns,
        'unit': vouch._unit_of(measure),
        'counts_rows': measure == 'row_count',
        'columns': [column_name] | select | list,
        'description': 'The ' ~ value.words ~ ' is ' ~ bounds.words ~ '.',
        'remedy': 'Find the rows that moved the figure, or change the bounds if it is right.',
    })) %}
{% endtest %}
