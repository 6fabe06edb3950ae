{# Splits a generic test's arguments into the rule's and its own `key`. #}
{% macro _rule_arguments(kind, given) %}
    {% set arguments = dict(given) %}
    {% do arguments.pop('key', none) %}
    {% for name in ['action', 'reason', 'flag'] %}
        {% do vouch._expect(name not in given, kind, '`' ~ name ~ '` is for a rule in apply_rules, not for a test.') %}
    {% endfor %}
    {% do return(arguments) %}
{% endmacro %}


{# A rule as a generic test: one finding for each row that breaks it. #}
{% macro _row_test(relation, rule, key) %}
    {% do vouch._declare(rule.kind, rule.options, {
        'scope': rule.scope, 'columns': rule.columns, 'description': rule.description, 'remedy': rule.remedy,
        'allow_null': rule.get('allow_null', false), 'at_least': rule.get('at_least'),
    }) %}
    {% set key = vouch._names(rule.kind, 'key', key) if key else vouch._grain() %}
    {% set tolerance = rule.get('tolerance') %}
    {% do vouch._expect(not tolerance or tolerance.of != 'amount', rule.kind,
        'only a rule in apply_rules can tolerate a share of an amount.') %}

    {% set row_key = vouch._text(vouch._columns(key)) if key else vouch._sql('row_as_json', 'vouch_row') %}
    {#- A rule without helpers reads the table directly, which lets DuckDB filter as it scans. #}
    {% set judged %}
        select
            {{ 'vouch_key' if rule.helpers else row_key }} as vouch_key,
            {{ rule.observed }} as vouch_observed,
            {% for column in vouch._columns(rule.get('group_by', [])) %}{{ column }} as vouch_group_{{ loop.index }}, {% endfor %}
            {{ rule.fails.replace('vouch_is_valid', 'true') }} as vouch_fails
        from {{ vouch._input(relation, dict(rule.helpers, vouch_key=row_key)) if rule.helpers else vouch._table(relation, 'vouch_row') }}
    {% endset %}
    {% if tolerance %}
        {% set groups = [] %}
        {% for _ in rule.get('group_by', []) %}
            {% do groups.append('vouch_group_' ~ loop.index) %}
        {% endfor %}
        {% set judged %}
            select
                vouch_key,
                vouch_observed,
                vouch_fails and {{ vouch._exceeds(tolerance, 'vouch_fails', vouch._over({}, groups)) }} as vouch_fails
            from ({{ judged }}) as vouch_judged
        {% endset %}
    {% endif %}

    select
        vouch_key as row_key,
        vouch_observed as observed,
        {{ vouch.literal(rule.expected) }} as expected,
        'fail' as status
    from ({{ judged }}) as vouch_judged
    where vouch_fails
{% endmacro %}
