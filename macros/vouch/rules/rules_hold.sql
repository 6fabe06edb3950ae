{# One test for all the rules of a model. A broken rule warns, since its rows are already dealt
   with; above its tolerance, its tier applies. #}
{% test rules_hold(model) %}
    {% do vouch._declare('rules_hold', {}, {'names_checks': true}) %}
    {% do vouch._fail_on_stop_rows() %}
    {% if execute %}
        {% do return(vouch._laid_out(vouch._broken_rules(vouch._node_under_test(), model))) %}
    {% endif %}
{% endtest %}


{% macro _node_under_test() %}
    {% do return(vouch._tested_node(model)) %}
{% endmacro %}


{# For a test whose findings each carry a tier. #}
{% macro _fail_on_stop_rows() %}
    {% do config(error_if="!= 0 and count(case when tier = 'stop' and status = 'fail' then 1 end) > 0") %}
{% endmacro %}


{# One finding for each row and rule that it breaks, read from the flags of a built model. A flag that
   is NULL is on a row that the rule never judged, which is no pass. #}
{% macro _broken_rules(node, relation) %}
    {% set declared = vouch._meta(node).get('vouch_rules', {}) %}
    {% do vouch._expect(declared.get('rules'), 'rules_hold', node.name ~ ' does not call vouch.apply_rules.') %}
    {% set amount = vouch._column(declared.amount, 'vouch_model') if declared.amount else 'null' %}
    {% set row_key = vouch._text(vouch._columns(declared.key, 'vouch_model')) %}
    {% set shown_amount = " || ', ' || " ~ vouch._text([amount]) if declared.amount %}
    {% for rule in declared.rules %}
        {% set is_broken = 'vouch_model.' ~ rule.flag ~ ' is not false' %}
        {{ 'union all' if not loop.first }}
        select
            {{ vouch.literal(rule.name) }} as check_name,
            {{ row_key }} as row_key,
            {{ vouch.literal(rule.reason) }}{{ shown_amount }} as observed,
            {{ vouch.literal(rule.expected) }} as expected,
            'fail' as status,
            {% if rule.get('tolerance') %}
            case when vouch_is_over_tolerance then '{{ rule.tier }}' else 'go' end as tier,
            {% else %}
            'go' as tier,
            {% endif %}
            cast({{ amount }} as decimal(38, 6)) as amount
        {% if rule.get('tolerance') %}
        from (
            select
                *,
                {{ vouch._exceeds(rule.tolerance, is_broken, vouch._over(vouch._together(rule)), amount) }} as vouch_is_over_tolerance
            from {{ vouch._table(relation, 'vouch_model') }}
        ) as vouch_model
        {% else %}
        from {{ vouch._table(relation, 'vouch_model') }}
        {% endif %}
        where {{ is_broken }}
    {% endfor %}
{% endmacro %}
