{# One number worked out from the rows, or from each group, lies between `min` and `max`. It is a
   named `measure` of the column, or any aggregate `expression`. NULL values are left out, as SQL
   does; a measure that comes out NULL, NaN or infinite fails. #}
{% test metric(model, column_name=none, measure=none, expression=none, min=none, max=none, quantile=none, other=none) %}
    {% set options = vouch._options('metric', kwargs, ['group_by', 'tolerance']) %}
    {% set value = vouch._measure('metric', column_name, measure, expression, quantile, other) %}
    {% set bounds = vouch._bounds('metric', 'vouch_value', min, max) %}
    {% set groups = vouch._groups(options) %}
    {% set judged %}
        select
            row_key,
            vouch_value as observed,
            {{ vouch.literal(bounds.words) }} as expected,
            {{ vouch._sql('try_number', 'vouch_value', 'double') }} as measured,
            {{ bounds.sql }} and {{ vouch._finite(['vouch_value']) }} as passes
        from (
            select {{ groups.key }} as row_key, {{ value.sql }} as vouch_value
            from {{ vouch._table(model, 'vouch_input') }}
            {{ groups.group_by }}
            having count(*) > 0
        ) as vouch_values
    {% endset %}
    {{ vouch._verdicts('metric', options, judged, {
        'is_measured': true,
        'counts_rows': measure == 'row_count',
        'columns': [column_name] | select | list,
        'description': 'The ' ~ value.words ~ ' is ' ~ bounds.words ~ '.',
        'remedy': 'Find the rows that moved the figure, or change the bounds if it is right.',
    }) }}
{% endtest %}


{# An aggregate as SQL and in words. A NaN among a named measure's values makes it NULL, where min
   and the quantiles would hide it. #}
{% macro _measure(kind, column_name, measure, expression, quantile=none, other=none) %}
    {% do vouch._expect((measure is none) != (expression is none), kind, 'give either `measure` or `expression`.') %}
    {% do vouch._expect((measure == 'quantile') == (quantile is not none), kind, '`quantile` goes with `measure: quantile`.') %}
    {% do vouch._expect((measure == 'correlation') == (other is not none), kind, '`other` goes with `measure: correlation`.') %}
    {% if expression is not none %}
        {% do vouch._expect_text(kind, 'expression', expression) %}
        {% do return({'sql': '(' ~ expression ~ '\n)', 'words': 'value of ' ~ expression.split() | join(' ')}) %}
    {% elif measure == 'row_count' %}
        {% do return({'sql': 'count(*)', 'words': 'number of rows'}) %}
    {% endif %}

    {% do vouch._expect_text(kind, 'column_name', column_name) %}
    {% if quantile is not none %}
        {% do vouch._expect(quantile is number and 0 <= quantile <= 1, kind, '`quantile` must be between 0 and 1.') %}
    {% endif %}
    {% set column = vouch._column(column_name) %}
    {% set columns = vouch._columns([column_name, other] | select | list) %}
    {% set is_finite = vouch._finite(columns) %}
    {% set finite = ' filter (where ' ~ is_finite ~ ')' %}
    {% set counts = {
        'null_share': 'avg(case when ' ~ column ~ ' is not null and ' ~ is_finite ~ ' then 0 else 1 end)',
        'distinct_count': 'count(distinct ' ~ column ~ ')' ~ finite,
        'distinct_share': 'count(distinct ' ~ column ~ ')' ~ finite ~ ' / count(*)',
    } %}
    {% set statistics = {
        'sum': 'sum(' ~ column ~ ')',
        'mean': 'avg(' ~ column ~ ')',
        'min': 'min(' ~ column ~ ')',
        'max': 'max(' ~ column ~ ')',
        'deviation': 'stddev_samp(' ~ column ~ ')',
        'quantile': vouch._sql('quantile', column, quantile),
        'correlation': 'corr(' ~ columns | join(', ') ~ ')',
    } %}
    {% do vouch._expect_one_of(kind, 'measure', measure, ['row_count'] + counts | list + statistics | list) %}
    {% do return({
        'sql': counts.get(measure) or 'case when bool_and(' ~ is_finite ~ ') then ' ~ statistics[measure] ~ finite ~ ' end',
        'words': measure.replace('_', ' ') ~ (' ' ~ quantile if quantile is not none else '') ~ ' of ' ~ column_name
            ~ (' and ' ~ other if other else ''),
    }) %}
{% endmacro %}
