{# An aggregate as SQL and in words, with its family if that is known. A NaN among a named measure's
   values makes it NULL, where min and the quantiles would hide it. #}
{% macro _measure(kind, column_name, types, measure, expression, quantile=none, other=none) %}
    {% do vouch._expect((measure is none) != (expression is none), kind, 'give either `measure` or `expression`.') %}
    {% do vouch._expect((measure == 'quantile') == (quantile is not none), kind, '`quantile` goes with `measure: quantile`.') %}
    {% do vouch._expect((measure == 'correlation') == (other is not none), kind, '`other` goes with `measure: correlation`.') %}
    {% if expression is not none %}
        {% do vouch._expect_text(kind, 'expression', expression) %}
        {% do return({
            'sql': vouch._enclosed(expression),
            'words': 'value of ' ~ expression.split() | join(' '),
            'family': vouch._family_of_aggregate(expression, types),
        }) %}
    {% elif measure == 'row_count' %}
        {% do return({'sql': 'count(*)', 'words': 'number of rows', 'family': 'integer'}) %}
    {% endif %}

    {% do vouch._expect_text(kind, 'column_name', column_name) %}
    {% if quantile is not none %}
        {% do vouch._expect(quantile is number and 0 <= quantile <= 1, kind, '`quantile` must be between 0 and 1.') %}
    {% endif %}
    {% set columns = vouch._values([column_name, other] | select | list, types) %}
    {% set column, family = columns[0], types.get(columns[0]) %}
    {% set finite = vouch._finite(columns, types) %}
    {% set only_finite = ' filter (where ' ~ finite ~ ')' if finite != 'true' else '' %}
    {% set rows = vouch._as_double('nullif(count(*), 0)') %}
    {% set counts = {
        'null_share': '(count(*) - count(' ~ column ~ ')' ~ only_finite ~ ') / ' ~ rows,
        'distinct_count': 'count(distinct ' ~ column ~ ')' ~ only_finite,
        'distinct_share': 'count(distinct ' ~ column ~ ')' ~ only_finite ~ ' / ' ~ rows,
    } %}
    {% set statistics = {
        'sum': 'sum(' ~ column ~ ')',
        'mean': 'avg(' ~ column ~ ')',
        'min': 'min(' ~ vouch._sortable(column, types) ~ ')',
        'max': 'max(' ~ vouch._sortable(column, types) ~ ')',
        'deviation': 'stddev_samp(' ~ column ~ ')',
        'quantile': vouch._sql('quantile', column, quantile),
        'correlation': 'corr(' ~ columns | join(', ') ~ ')',
    } %}
    {% do vouch._expect_one_of(kind, 'measure', measure, ['row_count'] + counts | list + statistics | list) %}

    {% set is_float = measure not in ['sum', 'min', 'max', 'mean'] or measure == 'mean' and family in ['integer', 'decimal', 'float'] %}
    {% set statistic = statistics.get(measure, '') ~ only_finite %}
    {% set statistic = vouch._as_double(statistic) if is_float else statistic %}
    {% do return({
        'sql': counts.get(measure) or ('case\nwhen bool_and(' ~ finite ~ ')\nthen ' ~ statistic ~ '\nend' if only_finite else statistic),
        'words': measure.replace('_', ' ') ~ (' ' ~ quantile if quantile is not none else '') ~ ' of ' ~ column_name
            ~ (' and ' ~ other if other else ''),
        'family': 'integer' if measure == 'distinct_count' else 'float' if is_float else family if measure in ['min', 'max'] or family != 'boolean',
    }) %}
{% endmacro %}
