{# A column is restricted where its `meta` says so. So is a column of that name in any other relation,
   since models pass columns on. #}

{% macro _restricted_names() %}
    {% if 'vouch_restricted' not in graph %}
        {% set by_id, names = {}, [] %}
        {% for node in graph.nodes.values() | list + graph.sources.values() | list %}
            {% for column in node.columns.values() %}
                {% set meta = dict(column.get('meta') or {}, **(column.get('config') or {}).get('meta') or {}) %}
                {% if meta.get('restricted') or meta.get('pii') or meta.get('contains_pii') %}
                    {% do by_id.update({node.unique_id: true}) %}
                    {% do names.append(column.name | trim('"`') | lower) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
        {% do graph.update(vouch_restricted=names | unique | sort | list, vouch_restricting_ids=by_id) %}
    {% endif %}
    {% do return(graph.vouch_restricted) %}
{% endmacro %}


{# Which of a check's findings no summary may show, as JSON: true for all of them, or the names of the
   columns that a finding must not mention. None where the project restricts nothing. #}
{% macro _hidden_findings(check) %}
    {% set names, node = vouch._restricted_names(), graph.nodes.get(check.unique_id) %}
    {% if not names or not node %}
        {% do return(none) %}
    {% endif %}
    {% set tested = graph.nodes.get(check.get('tested_id')) or graph.sources.get(check.get('tested_id')) %}
    {% set arguments = (node.get('test_metadata') or {}).get('kwargs', {}) %}
    {% set judged = [arguments, check.get('columns'), vouch._shown_key(tested) if tested, node.raw_code if check.kind == 'singular'] %}
    {% set is_own = node.resource_type == 'test' and node.config.meta.get('vouch') %}
    {% set shows_whole_rows = check.kind == 'same_rows' or check.get('dbt_status') == 'error'
        or node.resource_type == 'test' and not is_own and check.kind not in ['not_null', 'unique', 'accepted_values', 'relationships'] %}
    {% set escaped = [] %}
    {% for name in names %}{% do escaped.append(modules.re.escape(name)) %}{% endfor %}
    {% set hides_all = modules.re.search('(?i)(?<![a-z0-9_])(' ~ escaped | join('|') ~ ')(?!\\w)', judged | string)
        or shows_whole_rows and node.resource_type != 'seed' and ([node.unique_id] + vouch._ancestor_ids(node)) | select('in', graph.vouch_restricting_ids) | list %}
    {% do return(tojson(true if hides_all else names)) %}
{% endmacro %}
