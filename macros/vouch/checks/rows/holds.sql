{# A SQL condition is true, on every row or on those where `when` is not false. A row fails when a
   column that the condition names holds NaN or infinity, unless the condition asks about them. #}
{% macro holds(expression=none, when=none) %}
    {% set options = vouch._rule_options('holds', kwargs) %}
    {% do vouch._expect_text('holds', 'expression', expression) %}
    {% set names = vouch._names_in(expression) %}
    {% set passes = '(' ~ expression ~ '\n)' %}
    {% set helpers = {'vouch_anchor': 'true'} %}
    {% if not names | select('in', ['isnan', 'isinf', 'isfinite']) | list %}
        {% set is_finite = 'vouch_is_finite_' ~ local_md5(expression)[:8] %}
        {% do helpers.update({is_finite: vouch._sql('all_finite', vouch._any_name(names))}) %}
        {% set passes = passes ~ ' and ' ~ is_finite %}
    {% endif %}
    {% if when is not none %}
        {% do vouch._expect_text('holds', 'when', when) %}
        {% set passes = '(not (' ~ when ~ '\n) or (' ~ passes ~ '))' %}
    {% endif %}
    {% do return(vouch._rule('holds', options, [], passes,
        (expression ~ (' when ' ~ when if when else '')).split() | join(' '),
        remedy='Correct the row at the source.', helpers=helpers,
        observed=vouch._sql('named_values', vouch._any_name(names + vouch._names_in(when or ''))))) %}
{% endmacro %}


{# The words of a SQL expression that could be column names. #}
{% macro _names_in(expression) %}
    {% set names = [] %}
    {% set quote = adapter.quote('')[0] %}
    {% set pattern = "'[^']*'|--.*|Q((?:[^Q]|QQ)+)Q|([^\\W\\d]\\w*)".replace('Q', quote) %}
    {% for quoted, bare in modules.re.findall(pattern, expression) if quoted or bare %}
        {% do names.append(quoted.replace(quote ~ quote, quote) or bare | lower) %}
    {% endfor %}
    {% do return(names | unique | list) %}
{% endmacro %}


{% macro _any_name(names) %}
    {% set escaped = [] %}
    {% for name in names + ['vouch_anchor'] %}
        {% do escaped.append(modules.re.escape(name)) %}
    {% endfor %}
    {% do return(vouch.literal('(?i)^(?:' ~ escaped | join('|') ~ ')$')) %}
{% endmacro %}


{% test holds(model, column_name=none, expression=none, when=none) %}
    {{ vouch._row_test(model, vouch.holds(expression, when, **vouch._rule_arguments('holds', kwargs)), kwargs.get('key')) }}
{% endtest %}
