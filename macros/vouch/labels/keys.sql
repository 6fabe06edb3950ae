{# The lists of columns that the project says identify a model's rows, the best first: its primary key,
   the key of its rules, and what its tests hold to be unique. Of those an id comes before a name or an
   address, which can be corrected. #}
{% macro _stated_keys(node) %}
    {% set constrained, in_columns = [], [] %}
    {% for constraint in node.get('constraints', []) if constraint.type == 'primary_key' %}
        {% do constrained.append(constraint.columns) %}
    {% endfor %}
    {% for column in node.columns.values() if column.constraints | selectattr('type', 'eq', 'primary_key') | list %}
        {% do in_columns.append(column.name) %}
    {% endfor %}

    {% set tested = [] %}
    {% for columns in vouch._unique_columns().get(node.unique_id, []) %}
        {% set is_id = modules.re.search('(?i)(^|_)id"?$', columns[0]) %}
        {% do tested.append({'columns': columns, 'order': [columns | length, not is_id, not vouch._is_identifier(columns[0]), columns]}) %}
    {% endfor %}

    {% set keys = [] %}
    {% for columns in constrained + [in_columns, vouch._meta(node).get('vouch_rules', {}).get('key')]
        + tested | sort(attribute='order') | map(attribute='columns') | list if columns %}
        {% do keys.append(columns | map('trim', '"`') | map('lower') | list) %}
    {% endfor %}
    {% do return(keys) %}
{% endmacro %}


{# By model, the columns of each test of uniqueness that covers all its rows. #}
{% macro _unique_columns() %}
    {% if 'vouch_unique_columns' not in graph %}
        {% set found = {} %}
        {% for test in graph.nodes.values() if test.get('attached_node') and 'unique' in test.test_metadata.name %}
            {% set labels, arguments = test.config.meta.get('vouch') or vouch._classify(test), test.test_metadata.kwargs %}
            {% set is_partial = test.config.get('where') or ['where', 'row_condition', 'group_by'] | select('in', arguments) | list %}
            {% if labels.get('like', labels.kind) == 'unique_key' and labels.get('columns') and not is_partial %}
                {% do found.setdefault(test.attached_node, []).append(labels.columns | map('string') | list) %}
            {% endif %}
        {% endfor %}
        {% do graph.update(vouch_unique_columns=found) %}
    {% endif %}
    {% do return(graph.vouch_unique_columns) %}
{% endmacro %}


{# Whether a column's name says that it tells things apart, and measures nothing. #}
{% macro _is_identifier(name) %}
    {% do return(modules.re.search('(?i)(^|_)(id|uuid|key|sk|pk|code|number|no|zip)"?$', name) is not none) %}
{% endmacro %}
