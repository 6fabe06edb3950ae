{# The model, seed or source that a test node is about. A singular test is about the relation
   named in its meta, else the first that it reads. #}
{% macro _tested_node(test) %}
    {% if test.get('attached_node') %}
        {% do return(graph.nodes.get(test.attached_node)) %}
    {% endif %}
    {% set parents = [] %}
    {% for id in test.depends_on.nodes %}
        {% do parents.append(graph.nodes.get(id) or graph.sources.get(id)) %}
    {% endfor %}
    {% set tested = (test.get('test_metadata') or {}).get('kwargs', {}).get('model', '') %}
    {% for parent in parents if parent %}
        {% if "source('" ~ parent.get('source_name') ~ "', '" ~ parent.name ~ "')" in tested
            or vouch._meta(test).get('relation') == vouch._relation_name(parent) %}
            {% do return(parent) %}
        {% endif %}
    {% endfor %}
    {% do return(parents[0] if parents else none) %}
{% endmacro %}


{% macro _relation_name(node) %}
    {% if node.resource_type == 'source' %}
        {% do return(node.source_name ~ '.' ~ node.name) %}
    {% endif %}
    {% do return(node.name ~ ('.v' ~ node.version if node.get('version') else '')) %}
{% endmacro %}


{% macro _meta(node) %}
    {% set meta = {} %}
    {% for layer in [node.get('source_meta'), node.get('meta'), node.config.get('meta')] if layer %}
        {% do meta.update(layer) %}
    {% endfor %}
    {% do return(meta) %}
{% endmacro %}


{# The columns that identify a row of the relation under test, if it declares any. #}
{% macro _grain() %}
    {% set tested = vouch._tested_node(model) if execute and model.resource_type == 'test' else none %}
    {% if not tested %}
        {% do return([]) %}
    {% endif %}
    {% set meta = vouch._meta(tested) %}
    {% set grain = meta.get('grain') or meta.get('vouch_rules', {}).get('key') or tested.get('primary_key') or [] %}
    {% do return([grain] if grain is string else grain) %}
{% endmacro %}


{# A source's warn_after and error_after, in minutes. #}
{% macro _freshness_limits(source) %}
    {% set limits = {} %}
    {% for name, limit in (source.get('freshness') or {}).items() if name != 'filter' and limit and limit['count'] is not none %}
        {% do limits.update({name: limit['count'] * {'minute': 1, 'hour': 60, 'day': 1440}[limit.period | string]}) %}
    {% endfor %}
    {% do return(limits) %}
{% endmacro %}


{# The ids of the nodes whose rows a node reads, also through views and ephemeral models. #}
{% macro _input_ids(node) %}
    {% set known = graph.setdefault('vouch_input_ids', {}) %}
    {% if node.unique_id in known %}
        {% do return(known[node.unique_id]) %}
    {% endif %}
    {% set ids = [] %}
    {% for id in node.depends_on.nodes %}
        {% do ids.append(id) %}
        {% if id in graph.nodes and graph.nodes[id].config.materialized in ['view', 'ephemeral'] %}
            {% do ids.extend(vouch._input_ids(graph.nodes[id])) %}
        {% endif %}
    {% endfor %}
    {% do return(known.setdefault(node.unique_id, ids | unique | list)) %}
{% endmacro %}


{# The ids of everything that a node is made from. #}
{% macro _ancestor_ids(node) %}
    {% set known = graph.setdefault('vouch_ancestor_ids', {}) %}
    {% if node.unique_id not in known %}
        {% set ids = node.depends_on.nodes | list %}
        {% for id in node.depends_on.nodes if id.startswith(('model.', 'snapshot.')) %}
            {% do ids.extend(vouch._ancestor_ids(graph.nodes[id])) %}
        {% endfor %}
        {% do known.update({node.unique_id: ids | unique | list}) %}
    {% endif %}
    {% do return(known[node.unique_id]) %}
{% endmacro %}
