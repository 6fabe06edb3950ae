{# Several named conditions in one query. Each bad row comes back once, with the names of those
   that it breaks. In a model, vouch.apply_rules does the same. #}
{% test assertions(model, conditions=none) %}
    {% set options, types = vouch._rule_options('assertions', vouch._rule_arguments('assertions', model, kwargs)) %}
    {% do vouch._expect(conditions is mapping and conditions, 'assertions', '`conditions` must map each reason to a SQL condition.') %}
    {% set failures, helpers = {}, {} %}
    {% for reason, expression in conditions.items() %}
        {% set sql = vouch.holds(expression, allow_null=options.get('allow_null', false), vouch_types=types).sql %}
        {% do failures.update({reason: sql.fails}) %}
        {% do helpers.update(sql.helpers) %}
    {% endfor %}
    {% do helpers.pop('vouch_observed', none) %}
    {% set reasons %}
        concat_ws(
            '+',
            {% for reason, fails in failures.items() %}
            case when {{ fails }} then {{ vouch.literal(reason) }} end{{ ',' if not loop.last }}
            {% endfor %}
        )
    {% endset %}
    {% set rule = vouch._rule(
        'assertions', options, types, [], none,
        fails=failures.values() | join('\nor '),
        helpers=helpers,
        observed=reasons | trim,
        expected='none of ' ~ conditions | join(', '),
        remedy='Correct each reason at the source.',
    ) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
