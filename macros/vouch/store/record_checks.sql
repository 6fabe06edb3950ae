{# quality.checks. One on probation is ready for promotion once its last few runs have all passed. #}
{% macro _record_checks(checks) %}
    {% set types = dict.fromkeys([
        'check_name', 'relation', 'kind', 'scope', 'basis', 'tier', 'owner', 'description', 'remedy', 'reason', 'action',
        'hides', 'unit', 'cell_names',
    ], 'string') %}
    {% for check in (checks if vouch._restricted_names() else []) %}
        {% do check.update(hides=vouch._hidden_findings(check)) %}
    {% endfor %}
    {% for check in checks %}
        {% do check.setdefault('is_measured', false) %}
    {% endfor %}
    {% for check in checks if check.get('query') and vouch._may_have_findings(check) %}
        {% do check.update(cell_names=tojson(vouch._cell_names(check))) %}
    {% endfor %}
    {% set query %}
        with vouch_recent as (
            select
                results.check_name,
                results.relation,
                results.status,
                row_number() over (partition by results.check_name, results.relation order by runs.run_number desc) as age
            from {{ vouch._store('quality', 'results') }} as results
            inner join {{ vouch._store('quality', 'runs') }} as runs on results.run_id = runs.run_id
        ),

        vouch_streaks as (
            select check_name, relation, coalesce(min(case when status <> 'pass' then age end) - 1, count(*)) as quiet_runs
            from vouch_recent
            group by check_name, relation
        )

        select
            checks.*,
            coalesce(vouch_streaks.quiet_runs, 0) as quiet_runs,
            coalesce(checks.is_on_probation and vouch_streaks.quiet_runs >= {{ var('vouch_probation_runs', 5) | int }}, false)
                as is_ready_for_promotion
        from ({{ vouch._rows(checks, dict(types, is_on_mart='boolean', is_measured='boolean', is_on_probation='boolean', limit_minutes='double', stop_minutes='double', waiver_days='integer')) }}) as checks
        left join vouch_streaks on checks.check_name = vouch_streaks.check_name and checks.relation = vouch_streaks.relation
        order by checks.relation, checks.check_name
    {% endset %}
    {% do vouch._replace('quality', 'checks', query) %}
{% endmacro %}


{# The names of a finding's key and of each of its values. Another package's test shows all its columns. #}
{% macro _cell_names(check) %}
    {% set own = graph.nodes[check.unique_id].config.meta.get('vouch') %}
    {% if own %}
        {% do return([] if own.get('has_verdicts') else [''] + check.columns) %}
    {% endif %}
    {% do return(run_query('select * from (\n' ~ check.query ~ '\n) as vouch_found limit 0').column_names | list) %}
{% endmacro %}


{# quality.models: where each model and snapshot is built, what it reads, and whether the project publishes it. #}
{% macro _record_models() %}
    {% set left_out = vouch._left_out_ids() %}
    {% set compared, models = vouch._compared_ids(), [] %}
    {% for node in graph.nodes.values() if node.resource_type in ['model', 'snapshot'] and node.unique_id not in left_out %}
        {% set is_published = node.unique_id in vouch._published_ids() and node.config.materialized != 'ephemeral' %}
        {% set inputs = [] %}
        {% for id in node.depends_on.nodes %}
            {% do inputs.append(vouch._relation_name(graph.nodes.get(id) or graph.sources[id])) if id in graph.nodes or id in graph.sources %}
        {% endfor %}
        {% do models.append({
            'unique_id': node.unique_id, 'relation': vouch._relation_name(node), 'resource_type': node.resource_type,
            'schema_name': node.schema, 'table_name': node.alias, 'is_published': is_published, 'checksum': node.checksum.checksum,
            'baseline_name': vouch._baseline(node).identifier if is_published or node.unique_id in compared else none,
            'inputs': tojson(inputs), 'descriptions': vouch._descriptions(node) if is_published and var('vouch_takes_deliveries', false) else none,
        }) %}
    {% endfor %}
    {% do vouch._replace('quality', 'models', vouch._rows(models, {
        'relation': 'string', 'resource_type': 'string', 'schema_name': 'string', 'table_name': 'string',
        'is_published': 'boolean', 'checksum': 'string', 'baseline_name': 'string', 'unique_id': 'string', 'inputs': 'string', 'descriptions': 'string',
    })) %}
{% endmacro %}


{# What the YAML says of a model and its columns, as JSON. The publication makes comments of it. #}
{% macro _descriptions(node) %}
    {% set columns = {} %}
    {% for column in node.columns.values() %}
        {% do columns.update({column.name: column.description.split() | join(' ')}) %}
    {% endfor %}
    {% do return(tojson({'text': node.description.split() | join(' '), 'columns': columns})) %}
{% endmacro %}
