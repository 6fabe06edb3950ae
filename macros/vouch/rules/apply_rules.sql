{# Every row of `relation`, with a flag for each rule (true where the row breaks it), is_verified,
   quality_issue_reason and is_quarantined. The rules are also published in the model's meta,
   where vouch.rules_hold and the quality hook read them. #}
{% macro apply_rules(relation=none, key=none, rules=none, amount=none, origin=none, superseded=none, resolution=none) %}
    {% do vouch._expect(relation, 'apply_rules', 'give the relation or the name of the CTE to judge.') %}
    {% set key = vouch._names('apply_rules', 'key', key) %}
    {% set rules = vouch._settle_rules(rules, amount, vouch._options('apply_rules', kwargs, ['action'])) %}
    {% do vouch._publish_rules(rules, key, origin, {'amount': amount, 'superseded': superseded, 'resolution': resolution}) %}

    {% set own_rules = rules | rejectattr('claims') | list %}
    {% set claiming_rules = rules | selectattr('claims') | list %}
    {% set added = rules | map(attribute='flag') | list + ['is_verified', 'quality_issue_reason', 'is_quarantined'] %}
    {% set helpers = {} %}
    {% for rule in rules %}
        {% do helpers.update(rule.helpers) %}
    {% endfor %}

    {#- The second table repeats the names about to be added. Should the input hold one of them
        already, the database refuses the `where` as ambiguous; otherwise it would keep the
        input's column under that name, and rename ours. #}
    {% set flagged %}
        select {{ vouch._sql('all_but', 'vouch_input', helpers | join(', ')) if helpers else 'vouch_input.*' }}
            {%- for rule in own_rules %},
            {{ rule.fails }} as {{ rule.flag }}
            {%- endfor %}
        from {{ vouch._input(relation, helpers) }}
        cross join (
            select true as {{ added | join(', true as ') }}
        ) as apply_rules_adds_this_column_so_rename_it_in_the_input
        where {{ added | join(' and ') }}
    {% endset %}
    {% if claiming_rules %}
        {% set is_valid = '(not ' ~ vouch._any_broken(own_rules | selectattr('action', 'eq', 'quarantine')) ~ ')' %}
        {% set flagged %}
            select *
                {%- for rule in claiming_rules %},
                {{ rule.fails.replace('vouch_is_valid', is_valid) }} as {{ rule.flag }}
                {%- endfor %}
            from ({{ flagged }}) as vouch_input
        {% endset %}
    {% endif %}

    select
        *,
        not {{ vouch._any_broken(rules | rejectattr('action', 'eq', 'note')) }} as is_verified,
        nullif(concat_ws('+'
            {%- for reason in rules | map(attribute='reason') | unique(case_sensitive=true) %},
            case when {{ vouch._any_broken(rules | selectattr('reason', 'eq', reason)) }} then {{ vouch.literal(reason) }} end
            {%- endfor %}
        ), '') as quality_issue_reason,
        {{ vouch._any_broken(rules | selectattr('action', 'eq', 'quarantine')) }} as is_quarantined
    from ({{ flagged }}) as vouch_flagged
{% endmacro %}


{% macro _any_broken(rules) %}
    {% do return('(' ~ (rules | map(attribute='flag') | join(' or ') or 'false') ~ ')') %}
{% endmacro %}


{# Checks the rules as a set, and gives each what it inherits from the call. #}
{% macro _settle_rules(rules, amount, inherited) %}
    {% do vouch._expect_list('apply_rules', 'rules', rules) %}
    {% set settled = [] %}
    {% for given in rules %}
        {% do vouch._expect(given is mapping and given.get('is_rule'), 'apply_rules',
            'entry ' ~ loop.index ~ ' of `rules` is not a rule, such as vouch.required(...).') %}
        {% set rule = dict(given, action='flag') %}
        {% do rule.update(inherited) %}
        {% do rule.update(given.options) %}
        {% for label in ['name', 'flag', 'reason'] %}
            {% do vouch._expect(modules.re.fullmatch('[^\\W\\d]\\w*', rule[label]), rule.kind,
                '`' ~ label ~ '` must be letters, digits and underscores, not ' ~ rule[label] | tojson ~ '.') %}
        {% endfor %}
        {% set taken = settled | map(attribute='name') | list + settled | map(attribute='flag') | list
            + ['is_verified', 'is_quarantined', 'quality_issue_reason'] %}
        {% for label in [rule.name, rule.flag] %}
            {% do vouch._expect(label | lower not in taken | map('lower'), 'apply_rules',
                'the name ' ~ label ~ ' is used twice. Give each rule its own `name`.') %}
        {% endfor %}
        {% do vouch._expect(amount or (rule.get('tolerance') or {}).get('of') != 'amount', 'apply_rules',
            rule.name ~ ' tolerates a share of the amount, so give `amount`.') %}
        {% if rule.get('tier', 'go') != 'go' and not rule.get('tolerance') %}
            {% do rule.update(tolerance=vouch._tolerance(rule.kind, 0)) %}
        {% endif %}
        {% do rule.update(tier=vouch._rule_tier(rule)) %}
        {% do settled.append(rule) %}
    {% endfor %}
    {% do return(settled) %}
{% endmacro %}


{# Labels only: while dbt parses, a ref() inside a rule's SQL is not yet the real relation. #}
{% macro _publish_rules(rules, key, origin, columns) %}
    {% for argument, value in columns.items() if value is not none %}
        {% do vouch._expect_text('apply_rules', argument, value) %}
    {% endfor %}
    {% do vouch._expect(origin is none or origin is mapping and origin.get('is_origin'), 'apply_rules',
        '`origin` must be made by vouch.origin(...).') %}
    {% set labels = [] %}
    {% for rule in rules %}
        {% set published = dict(rule) %}
        {% for private in ['is_rule', 'fails', 'observed', 'claims', 'helpers', 'options'] %}
            {% do published.pop(private) %}
        {% endfor %}
        {% do labels.append(published) %}
    {% endfor %}
    {% do config(meta={'vouch_rules': dict(columns, rules=labels, key=key, origin=origin)}) %}

    {% if execute and model.resource_type == 'model' and rules | selectattr('tier', 'eq', 'stop') | list %}
        {% set tests = graph.nodes.values() | selectattr('attached_node', 'eq', model.unique_id) %}
        {% do vouch._expect(tests | selectattr('test_metadata.name', 'eq', 'rules_hold') | list, 'apply_rules',
            'a rule can stop the build, but no test enforces it. Add `data_tests: [vouch.rules_hold]` to ' ~ model.name ~ '.') %}
    {% endif %}
{% endmacro %}
