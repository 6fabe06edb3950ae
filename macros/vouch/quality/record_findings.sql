{# quarantine.findings: what each check found in this run, row by row. dbt keeps only a count, so
   the tests that have more to tell are run again: those that did not pass, have waivers or
   measure something. #}
{% macro _record_findings(outcomes, judged_models) %}
    {% set waived = run_query('select distinct check_name from ' ~ vouch._store('quarantine', 'waivers')).columns[0].values() %}
    {% set errors, queries = [], [] %}

    {% for outcome in outcomes if outcome.dbt_status == 'error' %}
        {% do errors.append(dict(outcome, status='error', finding_key='', finding_value=outcome.get('message'))) %}
    {% endfor %}
    {% do queries.append(vouch._rows(errors, {
        'check_name': 'string', 'relation': 'string', 'finding_key': 'string', 'finding_value': 'string',
        'status': 'string', 'tier': 'string', 'observed': 'string', 'measured': 'double',
    })) %}

    {% for outcome in outcomes if outcome.dbt_status in ['pass', 'warn', 'fail'] %}
        {% set declared = vouch._meta(graph.nodes[outcome.node_id]).get('vouch', {}) %}
        {% set is_measured = declared.get('is_measured') or declared.get('remembers') %}
        {% if is_measured or outcome.dbt_status != 'pass' or outcome.check_name in waived %}
            {% set query = outcome.query.rsplit(vouch._findings_filter(), 1) | join if is_measured else outcome.query %}
            {% do outcome.update(is_measured=declared.get('is_measured'), remembers=declared.get('remembers')) %}
            {% do queries.append(vouch._findings(query, outcome, declared)) %}
        {% endif %}
    {% endfor %}

    {% for id in outcomes | selectattr('flag') | rejectattr('dbt_status') | map(attribute='node_id') | unique %}
        {% set judged = judged_models[id] %}
        {% set query %}
            select check_name, row_key, observed, expected, status, tier
            from ({{ vouch._broken_rules(judged.node, judged.table) }}) as vouch_broken
            {% for rule in judged.rules %}
                union all
                select {{ vouch.literal(rule.name) }}, null, null, 'rows to judge', 'no_data', 'go'
                where not exists (select 1 from {{ vouch._table(judged.table, 'vouch_model', rule.get('where')) }})
            {% endfor %}
        {% endset %}
        {% do queries.append(vouch._findings(query, judged, {'names_checks': true})) %}
    {% endfor %}

    {% do vouch._replace('quarantine', 'findings', queries | join('\nunion all\n')) %}
{% endmacro %}


{% macro _findings(query, check, declared) %}
    select
        vouch_check,
        {{ vouch.literal(check.relation) }},
        vouch_key,
        vouch_value,
        case when vouch_is_waived then 'waived' else vouch_status end,
        {{ 'tier' if declared.get('names_checks') or declared.get('has_tiers') else 'null' }},
        {{ 'observed' if declared else 'null' }},
        {{ 'measured' if declared.get('has_verdicts') else 'null' }}
    from ({{ vouch._with_waivers(query, check, declared) }}) as vouch_findings
{% endmacro %}
