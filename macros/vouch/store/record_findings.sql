{# quarantine.findings: what each check found when it last ran, row by row. dbt keeps only a count,
   so the tests that have more to tell are run again: those that did not pass, have waivers or
   measure something. #}
{% macro _record_findings(checks, judged_models) %}
    {% set types = {
        'check_name': 'string', 'relation': 'string', 'finding_key': 'string', 'finding_value': 'string',
        'status': 'string', 'tier': 'string', 'observed': 'string', 'measured': 'double',
    } %}
    {% set reached, unreached = checks | selectattr('is_reached') | list, checks | rejectattr('is_reached') | list %}
    {% if unreached and vouch._is_stored('quarantine', 'findings') %}
        {% set kept %}
            select found.*
            from {{ vouch._store('quarantine', 'findings') }} as found
            inner join ({{ vouch._check_names(unreached) }}) as kept
                on found.check_name = kept.check_name and found.relation = kept.relation
        {% endset %}
        {% do vouch._rewrite('quarantine', 'findings', kept) %}
    {% else %}
        {% do vouch._replace('quarantine', 'findings', vouch._rows([], types)) %}
    {% endif %}

    {% set waived, errors = vouch._waived_checks(), [] %}
    {% for check in reached if check.dbt_status == 'error' or check.kind == 'unit_test' %}
        {% set without_java_stack = modules.re.sub('\\n\\t.*', '', check.get('message') or '') %}
        {% do errors.append(dict(check, status='error', finding_key='', finding_value=without_java_stack)) %}
    {% endfor %}
    {% set queries = [vouch._rows(errors, types)] %}
    {% for check in reached if check.get('query') and (check.dbt_status in ['warn', 'fail']
        or check.dbt_status == 'pass' and (check.is_always_tallied or check.check_name in waived)) %}
        {% do queries.append(vouch._test_findings(graph.nodes[check.unique_id], check, check.query)) %}
    {% endfor %}
    {% for id in reached | selectattr('flag') | rejectattr('dbt_status') | map(attribute='unique_id') | unique %}
        {% set node, table = judged_models[id].node, judged_models[id].table %}
        {% do queries.append(vouch._rule_findings(node, vouch._broken_rules(node, table), table)) %}
    {% endfor %}

    {% set comparisons = reached | selectattr('is_comparison') | rejectattr('dbt_status') | list %}
    {% do queries.extend([vouch._comparison_findings(comparisons)] if comparisons else []) %}

    {#- Spark holds what every branch of a union joins to in memory at once. #}
    {% for batch in queries | batch(10) %}
        {% do vouch._append('quarantine', 'findings', types, batch | join('\nunion all\n')) %}
    {% endfor %}
{% endmacro %}


{# For `vouch test`: the findings of tests, given as their compiled SQL by id. #}
{% macro _findings_of_tests(queries) %}
    {% for id, query in queries.items() %}
        {% set test = graph.nodes[id] %}
        {{ 'union all' if not loop.first }}
        {% if vouch._meta(test).get('vouch', {}).get('names_checks') %}
            {% set node = graph.nodes[test.attached_node] %}
            {{ vouch._rule_findings(node, query, node.get('relation_name')) }}
        {% else %}
            {{ vouch._test_findings(test, vouch._test_check(test), query) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _test_findings(test, check, query) %}
    {% set with_passes = query.rsplit(vouch._findings_filter(), 1) | join if check.is_measured or check.keeps_history else query %}
    {{ vouch._findings(with_passes, check, vouch._meta(test).get('vouch', {})) }}
{% endmacro %}


{% macro _rule_findings(node, broken_rules, relation) %}
    {% set query %}
        select check_name, row_key, observed, expected, status, tier
        from ({{ broken_rules }}) as vouch_broken
        {% for rule in vouch._meta(node).vouch_rules.rules if relation %}
            union all
            select {{ vouch.literal(rule.name) }}, null, null, 'rows to judge', 'no_data', 'go'
            where not exists (select 1 from {{ vouch._table(relation, 'vouch_model', rule.get('where')) }})
        {% endfor %}
    {% endset %}
    {{ vouch._findings(query, {'relation': vouch._relation_name(node), 'tested_id': node.unique_id}, {'names_checks': true}) }}
{% endmacro %}


{% macro _findings(query, check, declared) %}
    select
        vouch_check as check_name,
        vouch_relation as relation,
        vouch_key as finding_key,
        vouch_value as finding_value,
        case when vouch_is_waived then 'waived' else vouch_status end as status,
        {{ 'tier' if declared.get('names_checks') or declared.get('has_tiers') else vouch._as_text('null') }} as tier,
        {{ 'observed' if declared else vouch._as_text('null') }} as observed,
        {{ 'measured' if declared.get('has_verdicts') else vouch._as_double('null') }} as measured
    from ({{ vouch._with_waivers(query, check, declared) }}) as vouch_findings
{% endmacro %}


{# A row for each check in a query of findings. #}
{% macro _tally(findings) %}
    select
        check_name,
        relation,
        count(case when status = 'fail' then 1 end) as open_findings,
        count(case when status = 'waived' then 1 end) as waived_findings,
        bool_or(status = 'no_data') and not bool_or(status in ('fail', 'waived')) as is_undecided,
        -- The tiers happen to sort by weight: go, pause, stop.
        max(case when status = 'fail' then tier end) as tier,
        case when count(*) = 1 then max(measured) end as measured
    from ({{ findings }}) as vouch_tallied
    group by check_name, relation
{% endmacro %}
