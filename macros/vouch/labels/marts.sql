{% macro _is_mart(node) %}
    {% do return('marts' in node.fqn or node.name.startswith(('fct_', 'dim_'))) %}
{% endmacro %}


{# The models that the project publishes: its marts or, where it has none, the models that nothing
   reads. `meta.publish` overrides that. #}
{% macro _published_ids() %}
    {% if 'vouch_published_ids' in graph %}
        {% do return(graph.vouch_published_ids) %}
    {% endif %}
    {% set models = graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | list %}
    {% set marts, read, published = [], {}, [] %}
    {% for node in models %}
        {% do marts.extend([node.unique_id] if vouch._is_mart(node) else []) %}
        {% do read.update(dict.fromkeys(node.depends_on.nodes)) %}
    {% endfor %}
    {% for node in models if node.config.materialized != 'ephemeral' %}
        {% set by_default = node.unique_id in marts if marts else node.unique_id not in read %}
        {% do published.extend([node.unique_id] if vouch._meta(node).get('publish', by_default) else []) %}
    {% endfor %}
    {% do return(graph.setdefault('vouch_published_ids', published)) %}
{% endmacro %}
