{# Several named conditions in one query. Each bad row comes back once, with the names of those
   that it breaks. In a model, vouch.apply_rules does the same. #}
{% test assertions(model, conditions=none) %}
    {% set arguments = vouch._rule_arguments('assertions', kwargs) %}
    {% do vouch._expect(conditions is mapping and conditions, 'assertions', '`conditions` must map each reason to a SQL condition.') %}
    {% set failures, reasons, helpers = [], [], {} %}
    {% for reason, expression in conditions.items() %}
        {% set rule = vouch.holds(expression, allow_null=arguments.get('allow_null', false)) %}
        {% do helpers.update(rule.helpers) %}
        {% do failures.append(rule.fails) %}
        {% do reasons.append('case when ' ~ rule.fails ~ ' then ' ~ vouch.literal(reason) ~ ' end') %}
    {% endfor %}
    {{ vouch._row_test(model, vouch._rule(
        'assertions', vouch._rule_options('assertions', arguments), [], 'not (' ~ failures | join(' or ') ~ ')',
        'none of ' ~ conditions | join(', '), remedy='Correct each reason at the source.',
        observed="concat_ws('+', " ~ reasons | join(', ') ~ ')', helpers=helpers,
    ), kwargs.get('key')) }}
{% endtest %}
