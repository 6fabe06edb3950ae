{# What `vouch diff` and `vouch explain` need to know about a relation or a check, so that they can
   find its rows without starting dbt. #}

{% macro _diff_labels(node) %}
    {% set declared = vouch._declarations(node) %}
    {% do return({
        'key': declared.key,
        'money': declared.money,
        'event_time': declared.event_time,
        'ignored': [declared.loaded_at] | select | list,
        'restricted': vouch._restricted_names(),
    }) %}
{% endmacro %}


{# Only a compared model's `meta` has been checked, so no other's is read for more than its key. #}
{% macro _subject(node, is_compared) %}
    {% set origins, flags = [], ['is_verified', 'is_quarantined', 'quality_issue_reason'] %}
    {% for id in [node.unique_id] + (vouch._ancestor_ids(node) if node.resource_type in ['model', 'snapshot'] else []) if id in graph.nodes %}
        {% set declared = graph.nodes[id].config.meta.get('vouch_rules') %}
        {% if declared %}
            {% do flags.extend(declared.rules | map(attribute='flag')) %}
            {% do origins.extend([vouch._origin_labels(graph.nodes[id], declared)] if declared.origin and declared.origin.file else []) %}
        {% endif %}
    {% endfor %}
    {% set labels = vouch._diff_labels(node) if is_compared else {'key': vouch._shown_key(node), 'restricted': vouch._restricted_names()} %}
    {% do return(dict(labels, table=node.get('relation_name'), origins=origins, rule_columns=flags)) %}
{% endmacro %}


{% macro _shown_key(node) %}
    {% set meta = vouch._meta(node) %}
    {% set unique = meta.get('vouch_rules', {}).get('rules', []) | selectattr('kind', 'in', ['first_of', 'unique_key']) | map(attribute='columns') %}
    {% set key = meta.get('grain') or unique | first | default(none) or meta.get('vouch_rules', {}).get('key') or node.get('primary_key') or [] %}
    {% do return([key] if key is string else key | select('string') | list if key is sequence else []) %}
{% endmacro %}


{% macro _origin_labels(node, declared) %}
    {% do return({
        'model': node.relation_name,
        'grain': vouch._shown_key(node),
        'key': declared.key,
        'key_sql': vouch._columns(declared.key),
        'source': vouch._origin_table(dict(declared, node=node)),
        'current': declared.origin.current,
        'file': declared.origin.file,
        'line': declared.origin.line,
        'delivery': '_delivery',
    }) %}
{% endmacro %}


{# How to find a failing test's rows: by `finding_key`, the columns whose text its findings have as
   their key, by the whole row as that key, or else by its `query`. A test of one figure has no rows. #}
{% macro _test_subject(check) %}
    {% set test = graph.nodes[check.unique_id] %}
    {% set arguments = (test.get('test_metadata') or {}).get('kwargs', {}) %}
    {% set tested = vouch._tested_node(test) %}
    {% set own = test.config.meta.get('vouch') %}
    {% set labels = {'columns': check.columns, 'where': test.config.get('where')} %}
    {% if own %}
        {% set meta = vouch._meta(tested) %}
        {% set grain = arguments.get('key') or meta.get('grain') or meta.get('vouch_rules', {}).get('key') or tested.get('primary_key') %}
        {% set key = arguments.get('group_by') if own.get('has_verdicts') else grain %}
        {% do labels.update(finding_key=[key] if key is string else key or [], shows_whole_row=not key and not own.get('has_verdicts')) %}
    {% elif check.kind in ['not_null', 'unique', 'accepted_values', 'relationships'] and tested.get('relation_name') %}
        {% do labels.update(finding_key=check.columns) %}
    {% else %}
        {#- Some tests, such as dbt-utils' expression_is_true, return a 1 for each row. #}
        {% do labels.update(query=modules.re.sub('(?i)^\\s*select\\s+1\\s+from\\b', 'select * from', check.query) if arguments else check.query) %}
    {% endif %}
    {% do return(labels) %}
{% endmacro %}
