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
    {% do vouch._expect_one_of(kind, 'measure', measure, [
        'row_count', 'null_share', 'distinct_count', 'distinct_share', 'sum', 'mean', 'min', 'max', 'deviation', 'quantile', 'correlation',
    ]) %}
    {% set columns = vouch._values([column_name, other] | select | list, types) %}
    {% set family = types.get(columns[0]) %}
    {% set is_float = measure not in ['sum', 'min', 'max', 'mean'] or measure == 'mean' and family in ['integer', 'decimal', 'float'] %}
    {% do return({
        'sql': vouch._aggregate(measure, columns, types, quantile, is_float) | trim,
        'words': [measure.replace('_', ' '), quantile, 'of', [column_name, other] | select | join(' and ')] | reject('none') | join(' '),
        'family': 'integer' if measure == 'distinct_count' else 'float' if is_float else family if measure in ['min', 'max'] or family != 'boolean',
    }) %}
{% endmacro %}


{# What a named measure is in, where that does not depend on the column. #}
{% macro _unit_of(measure) %}
    {% do return({'row_count': 'row', 'distinct_count': 'value', 'null_share': 'share', 'distinct_share': 'share'}.get(measure)) %}
{% endmacro %}


{% macro _aggregate(measure, columns, types, quantile, is_float) %}
    {% set finite = vouch._finite(columns, types) %}
    {% set only_finite %}{% if finite != 'true' %} filter (where {{ finite }}){% endif %}{% endset %}
    {% set rows = vouch._as_double('nullif(count(*), 0)') %}
    {% set statistic %}
        {%- if measure == 'quantile' %}{{ vouch._sql('quantile', columns[0], quantile) }}
        {%- elif measure in ['min', 'max'] %}{{ measure }}({{ vouch._sortable(columns[0], types) }})
        {%- else %}{{ {'mean': 'avg', 'deviation': 'stddev_samp', 'correlation': 'corr'}.get(measure, measure) }}({{ columns | join(', ') }})
        {%- endif %}{{ only_finite -}}
    {% endset %}
    {% set statistic = vouch._as_double(statistic) if is_float else statistic %}

    {% if measure == 'null_share' %}
        (count(*) - count({{ columns[0] }}){{ only_finite }}) / {{ rows }}
    {% elif measure == 'distinct_count' %}
        count(distinct {{ columns[0] }}){{ only_finite }}
    {% elif measure == 'distinct_share' %}
        count(distinct {{ columns[0] }}){{ only_finite }} / {{ rows }}
    {% elif only_finite %}
        case
            when bool_and({{ finite }})
            then {{ statistic }}
        end
    {% else %}
        {{ statistic }}
    {% endif %}
{% endmacro %}
