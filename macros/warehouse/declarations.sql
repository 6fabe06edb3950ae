{# The entity that each source table claims, and its system of record, as a query. #}
{% macro source_claims() %}
    {% set claims = [] %}
    {% for table in (graph.sources.values() if execute else []) %}
        {% set meta = vouch._meta(table) %}
        {% do claims.append({
            'source_table': vouch._relation_name(table),
            'entity': meta.get('entity', table.name) | lower,
            'system_of_record': meta.get('system_of_record'),
        }) %}
    {% endfor %}
    {{ vouch._rows(claims, dict.fromkeys(['source_table', 'entity', 'system_of_record'], 'string')) }}
{% endmacro %}


{# Each column that an exposure reads, and whether its mart's contract still promises it. #}
{% macro exposure_columns() %}
    {% set columns = [] %}
    {% for exposure in (graph.exposures.values() if execute else []) %}
        {% for mart, names in vouch._meta(exposure).get('columns', {}).items() %}
            {% set node = graph.nodes.get('model.' ~ project_name ~ '.' ~ mart) %}
            {% for name in names %}
                {% do columns.append({
                    'exposure': exposure.name, 'mart': mart, 'column_name': name,
                    'is_promised': true if node and node.contract.enforced and name in node.columns else false,
                }) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ vouch._rows(columns, {'exposure': 'string', 'mart': 'string', 'column_name': 'string', 'is_promised': 'boolean'}) }}
{% endmacro %}
