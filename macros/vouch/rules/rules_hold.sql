{# One test for all the rules of a model. A broken rule warns, since its rows are already dealt
   with; above its tolerance, its tier applies. #}
{% test rules_hold(model) %}
    {% do vouch._declare('rules_hold', {}, {'names_checks': true}) %}
    {% do vouch._fail_on_stop_rows() %}
    {% if execute %}
        {{ vouch._broken_rules(vouch._node_under_test(), model) }}
    {% endif %}
{% endtest %}


{% macro _node_under_test() %}
    {% do return(vouch._tested_node(model)) %}
{% endmacro %}


{# For a test whose findings each carry a tier. #}
{% macro _fail_on_stop_rows() %}
    {% do config(error_if="!= 0 and count(case when tier = 'stop' and status = 'fail' then 1 end) > 0") %}
{% endmacro %}


{# One finding for each row and rule that it breaks, read from the flags of a built model. #}
{% macro _broken_rules(node, relation) %}
    {% set declared = vouch._meta(node).get('vouch_rules', {}) %}
    {% do vouch._expect(declared.get('rules'), 'rules_hold', node.name ~ ' does not call vouch.apply_rules.') %}
    {% set amount = vouch._column(declared.amount, 'vouch_model') if declared.amount else 'null' %}
    {% for rule in declared.rules %}
        {% set flag = 'vouch_model.' ~ rule.flag %}
        select check_name, row_key, observed, expected, 'fail' as status, tier, amount
        from (
            select
                {{ vouch.literal(rule.name) }} as check_name,
                {{ vouch._text(vouch._columns(declared.key, 'vouch_model')) }} as row_key,
                {{ vouch.literal(rule.reason) }}{% if declared.amount %} || ', ' || {{ vouch._text([amount]) }}{% endif %} as observed,
                {{ vouch.literal(rule.expected) }} as expected,
                {% if rule.get('tolerance') %}
                case
                    when {{ vouch._exceeds(rule.tolerance, flag, vouch._over(rule), amount) }}
                        then '{{ rule.tier }}'
                    else 'go'
                end as tier,
                {% else %}
                'go' as tier,
                {% endif %}
                cast({{ amount }} as decimal(38, 6)) as amount,
                {{ flag }} as is_broken
            from {{ vouch._table(relation, 'vouch_model') }}
        ) as vouch_judged
        where is_broken
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}
