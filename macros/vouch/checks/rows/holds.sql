{# A SQL condition is true, on every row or on those where `when` is not false. A row fails when a
   column that the condition names holds NaN or infinity, unless the condition asks about them. #}
{% macro holds(expression=none, when=none) %}
    {% set options = vouch._rule_options('holds', kwargs) %}
    {% do vouch._expect_text('holds', 'expression', expression) %}
    {% set names = vouch._names_in(expression) %}
    {% set passes = '(' ~ expression ~ '\n)' %}
    {% set helpers = {} %}
    {% if not names | select('in', ['isnan', 'isinf', 'isfinite']) | list %}
        {% set is_finite = 'vouch_is_finite_' ~ local_md5(expression)[:8] %}
        {% do helpers.update({is_finite: vouch._all_finite(names)}) %}
        {% set passes = passes ~ ' and ' ~ is_finite %}
    {% endif %}
    {% if when is not none %}
        {% do vouch._expect_text('holds', 'when', when) %}
        {% set passes = '(not (' ~ when ~ '\n) or (' ~ passes ~ '))' %}
    {% endif %}
    {% do return(vouch._rule('holds', options, [], passes,
        (expression ~ (' when ' ~ when if when else '')).split() | join(' '),
        remedy='Correct the row at the source.', helpers=helpers,
        observed=vouch._named_values(names + vouch._names_in(when or '')))) %}
{% endmacro %}


{# The words of a SQL expression that could be column names. #}
{% macro _names_in(expression) %}
    {% set names = [] %}
    {% for quoted, bare in modules.re.findall("'[^']*'|--.*|\"((?:[^\"]|\"\")+)\"|([^\\W\\d]\\w*)", expression) if quoted or bare %}
        {% do names.append(quoted.replace('""', '"') or bare | lower) %}
    {% endfor %}
    {% do return(names | unique | list) %}
{% endmacro %}


{% test holds(model, column_name=none, expression=none, when=none) %}
    {{ vouch._row_test(model, vouch.holds(expression, when, **vouch._rule_arguments('holds', kwargs)), kwargs.get('key')) }}
{% endtest %}
