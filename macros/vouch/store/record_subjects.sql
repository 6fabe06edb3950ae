{# quarantine.subjects: labels as JSON, for each relation that is compared, has rules or fails a test,
   and for each such rule and test. A relation's own row has no check_name. #}
{% macro _record_subjects(checks) %}
    {% set compared = vouch._compared_ids() + vouch._published_ids() %}
    {% set rows, ids = [], compared | list %}
    {% for check in checks if check.get('flag') or check.get('query') and check.tested_id and vouch._may_have_findings(check) %}
        {% set labels = {'flag': check.flag, 'columns': check.columns} if check.get('flag') else vouch._test_subject(check) %}
        {% do rows.append({'relation': check.relation, 'check_name': check.check_name, 'labels': tojson(labels)}) %}
        {% do ids.append(check.tested_id) %}
    {% endfor %}
    {% for id in ids | unique %}
        {% set node = graph.nodes.get(id) or graph.sources[id] %}
        {% do rows.append({'relation': vouch._relation_name(node), 'check_name': '', 'labels': tojson(vouch._subject(node, id in compared))}) %}
    {% endfor %}
    {% do vouch._replace('quarantine', 'subjects', vouch._rows(rows, dict.fromkeys(['relation', 'check_name', 'labels'], 'string'))) %}
{% endmacro %}


{# A test whose findings are all waived passes in dbt. #}
{% macro _may_have_findings(check) %}
    {% do return(check.dbt_status in ['warn', 'fail'] or check.dbt_status == 'pass' and check.check_name in vouch._waived_checks()) %}
{% endmacro %}
