{# What a model says about itself in `meta`, for the comparison with its last publication. #}

{% macro _declarations(node) %}
    {% set known = graph.setdefault('vouch_declarations', {}) %}
    {% if node.unique_id not in known %}
        {% set meta, declared = vouch._meta(node), {} %}
        {% for name in ['grain', 'event_time', 'loaded_at', 'money', 'moving', 'derived'] %}
            {% set given = vouch._names(node.name, 'meta.' ~ name, meta[name]) if meta.get(name) else [] %}
            {% do declared.update({name: given | map('trim', '"') | map('lower') | list}) %}
        {% endfor %}
        {% do vouch._expect_flag(node.name, 'meta.learn', meta.get('learn', true)) %}
        {% do vouch._expect_flag(node.name, 'meta.late_rows', meta.get('late_rows', false)) %}
        {% set keys = [] %}
        {% for key in ([declared.grain] if declared.grain else vouch._stated_keys(node)) %}
            {% do keys.append(key | reject('in', declared.derived) | list) %}
        {% endfor %}
        {% do known.update({node.unique_id: dict(
            declared,
            possible_keys=keys | select | list,
            key=keys | select | first | default([]),
            learns=meta.get('learn', true),
            has_late_rows=meta.get('late_rows', false),
            event_time=declared.event_time | first | default(none),
            loaded_at=declared.loaded_at | first | default(none),
            thresholds=meta.get('thresholds') or {},
        )}) %}
    {% endif %}
    {% do return(known[node.unique_id]) %}
{% endmacro %}


{# The columns whose values are judged. Bookkeeping columns start with an underscore, and what
   apply_rules adds is judged as rules. #}
{% macro _judged_columns(declared, names) %}
    {% if 'vouch_rule_columns' not in graph %}
        {% set added = ['is_verified', 'is_quarantined', 'quality_issue_reason', 'unreadable_values'] %}
        {% for node in graph.nodes.values() if node.resource_type == 'model' %}
            {% do added.extend(node.config.meta.get('vouch_rules', {}).get('rules', []) | map(attribute='flag') | map('lower')) %}
        {% endfor %}
        {% do graph.update(vouch_rule_columns=added) %}
    {% endif %}
    {% set left_out = declared.key + declared.derived + graph.vouch_rule_columns + ([] if declared.key else declared.moving) %}
    {% set judged = [] %}
    {% for name in names if name | lower not in left_out and not name.startswith('_') %}
        {% do judged.append(name) %}
    {% endfor %}
    {% do return(judged) %}
{% endmacro %}


{# The defaults, then the model's `meta.thresholds`, then its entry for the column. #}
{% macro _thresholds(node, column=none) %}
    {% set defaults = {
        'vanished': 0.01, 'emptied': 0.01, 'rewritten': 0.02, 'moved': 0.1,
        'unlike': 1, 'restated': 0, 'standstill_hours': none,
    } %}
    {% set declared = vouch._declarations(node).thresholds %}
    {% if not declared %}
        {% do return(defaults) %}
    {% endif %}
    {% do vouch._expect(declared is mapping, node.name, '`meta.thresholds` must give each threshold by its name.') %}
    {% for name, value in dict(declared, **declared.get('columns', {}).get(column, {})).items() if name != 'columns' %}
        {% do vouch._expect_one_of(node.name, 'meta.thresholds', name, defaults) %}
        {% if name in ['unlike', 'restated', 'standstill_hours'] %}
            {% do vouch._expect_number(node.name, name, value, least=0) %}
            {% do defaults.update({name: value}) %}
        {% else %}
            {% do defaults.update({name: vouch._share(node.name, name, value)}) %}
        {% endif %}
    {% endfor %}
    {% do return(defaults) %}
{% endmacro %}
