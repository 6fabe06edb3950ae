{% macro _is_mart(node) %}
    {% do return('marts' in node.fqn or node.name.startswith(('fct_', 'dim_'))) %}
{% endmacro %}


{# The models that the project publishes: its marts or, where it has none, the models that nothing
   reads. Those of installed packages count only in a project with none of its own. `meta.publish`
   overrides all that. #}
{% macro _published_ids() %}
    {% if 'vouch_published_ids' in graph %}
        {% do return(graph.vouch_published_ids) %}
    {% endif %}
    {% set models = graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | list %}
    {% set own = models | selectattr('package_name', 'eq', project_name) | list or models %}
    {% set marts, read, published = [], {}, [] %}
    {% for node in own %}
        {% do marts.extend([node.unique_id] if vouch._is_mart(node) else []) %}
        {% do read.update(dict.fromkeys(node.depends_on.nodes)) %}
    {% endfor %}
    {% set unread = own | rejectattr('config.materialized', 'eq', 'ephemeral') | map(attribute='unique_id') | reject('in', read) | list %}
    {% for node in models if vouch._meta(node).get('publish', node.unique_id in (marts or unread)) %}
        {% do published.append(node.unique_id) %}
    {% endfor %}
    {% do return(graph.setdefault('vouch_published_ids', published)) %}
{% endmacro %}
