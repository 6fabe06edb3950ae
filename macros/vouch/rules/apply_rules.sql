{# Every row of `relation`, with a flag for each rule (true where the row breaks it), is_verified,
   quality_issue_reason and is_quarantined. The rules are also published in the model's meta,
   where vouch.rules_hold and the quality hook read them. #}
{% macro apply_rules(relation=none, key=none, rules=none, amount=none, origin=none, superseded=none, resolution=none) %}
    {% do vouch._expect(relation, 'apply_rules', 'give the relation or the name of the CTE to judge.') %}
    {% set key = vouch._names('apply_rules', 'key', key) %}
    {% set rules = vouch._settle_rules(rules, amount, vouch._options('apply_rules', kwargs, ['action'])) %}
    {% do vouch._publish_rules(rules, key, origin, {'amount': amount, 'superseded': superseded, 'resolution': resolution}) %}
    {% do vouch._judge_again_when_incremental(rules) %}
    {% do return(vouch._laid_out(vouch._judged(relation, rules))) %}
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
        {% do rule.update(flag=vouch._short_enough(rule)) %}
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


{# An engine cuts a long name, which could make two flags one column. #}
{% macro _short_enough(rule) %}
    {% set longest = vouch._sql('longest_name') | int %}
    {% set flag = rule.flag if 'flag' in rule.options or rule.flag | length <= longest
        else rule.flag[:longest - 9] ~ '_' ~ local_md5(rule.flag)[:8] %}
    {% set bytes = modules.re.sub('%..', '_', flag | urlencode) | length %}
    {% do vouch._expect(bytes <= longest, rule.kind,
        'the flag ' ~ flag ~ ' is longer than the ' ~ longest ~ ' bytes that a column name may have. Give a shorter `flag`.') %}
    {% do return(flag) %}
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
        {% for private in ['is_rule', 'sql', 'sql_for_all_rows', 'options'] %}
            {% do published.pop(private, none) %}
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
