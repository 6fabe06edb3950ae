{# A SQL condition is true, on every row or on those where `when` is not false. A row fails when a
   column that the condition names holds NaN or infinity, unless the condition asks about them. #}
{% macro holds(expression=none, when=none) %}
    {% set relation = kwargs.pop('vouch_relation', none) %}
    {% set options, types = vouch._rule_options('holds', kwargs) %}
    {% do vouch._expect_text('holds', 'expression', expression) %}
    {% do vouch._expect_text('holds', 'when', when) if when is not none %}
    {% set is_typed = types | length > 1 %}
    {% set helpers, conditions = {}, [vouch._enclosed(expression)] %}
    {% if not modules.re.search("(?i)\\b(isnan|isinf|isfinite)\\b|'(nan|-?infinity)'", expression) %}
        {% set names = vouch._names_in(expression) %}
        {% if is_typed %}
            {% set finite = vouch._finite(vouch._columns_among(names, types), types) %}
            {% do conditions.append(vouch._enclosed(finite) ~ ' is not false') if finite != 'true' %}
        {% else %}
            {% do conditions.append('vouch_is_finite_' ~ local_md5(expression)[:8]) %}
            {% do helpers.update({conditions[-1]: vouch._all_finite(names)}) %}
        {% endif %}
    {% endif %}
    {% set passes %}
        {% if when %}
        not {{ vouch._enclosed(when) }}
        or {{ conditions[0] if conditions | length == 1 else vouch._enclosed(vouch._and(conditions)) }}
        {% else %}
        {{ expression if conditions | length == 1 and '--' not in expression else vouch._and(conditions) }}
        {% endif %}
    {% endset %}

    {% set shown = vouch._names_in(expression ~ '\n' ~ (when or '')) %}
    {% do helpers.update(vouch_observed=vouch._sql('named_values', vouch._any_name(shown))) if not is_typed %}
    {% do return(vouch._rule(
        'holds', options, types, [], passes,
        fails=vouch._breaks_comparison(expression, types, relation) if relation and is_typed and not (when or options.get('allow_null')) else none,
        helpers=helpers,
        observed=vouch._named_values(vouch._columns_among(shown, types), types) if is_typed else 'vouch_observed',
        expected=(expression ~ (' when ' ~ when if when else '')).split() | join(' '),
        remedy='Correct the row at the source.',
    )) %}
{% endmacro %}


{# Most expressions compare two columns, or one with a number. Such a comparison is undecided only
   where a column is NULL, which an engine can tell from its statistics. None for any other SQL. #}
{% macro _breaks_comparison(expression, types, relation) %}
    {% set found = modules.re.findall('^ *(\\w+|-?[0-9.]+) *(<=|>=|<>|!=|=|<|>) *(\\w+|-?[0-9.]+) *$', expression) %}
    {% if not found %}
        {% do return(none) %}
    {% endif %}
    {% set left, operator, right = found[0] %}
    {% set lesser = left if operator in ['<', '<='] else right if operator in ['>', '>='] else none %}
    {% set conditions = ['not (' ~ expression | trim ~ ')'] %}
    {% for name in [left, right] if name[0] not in '-.0123456789' %}
        {% set column = '"' ~ name | lower ~ '"' %}
        {% if types.get(column, 'other') in ['list', 'json', 'other'] or name | lower in ['null', 'true', 'false', 'user'] %}
            {% do return(none) %}
        {% endif %}
        {% set finite = vouch._finite([column], types) %}
        {#- NaN is greater than any number, so on the lesser side only minus infinity could pass. #}
        {% set needs_guard = finite != 'true' and not (name == lesser and left != right and vouch._has_precision(relation, column)) %}
        {% do conditions.append(column ~ ' is null' ~ (' or not ' ~ finite if needs_guard else '')) %}
    {% endfor %}
    {% do return(conditions | join('\nor ') if conditions | length > 1 else none) %}
{% endmacro %}


{% test holds(model, column_name=none, expression=none, when=none) %}
    {% set rule = vouch.holds(expression, when, vouch_relation=model, **vouch._rule_arguments('holds', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
