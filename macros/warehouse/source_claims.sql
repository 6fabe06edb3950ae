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
