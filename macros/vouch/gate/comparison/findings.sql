{# The findings of the checks that compare with the last publication, as one query in named steps.
   differences.sql gathers the facts, and kept.sql, alike.sql, time.sql and rules.sql ask the questions.
   Those of ../learning ask them of what a model does not declare.

   With `is_recorded` the latest run is this very build, and so no part of its history. With `is_proof`
   each model is given a fault; see proofs.sql. #}
{% macro _comparison_findings(checks, is_recorded=false, is_proof=false) %}
    {% set nodes, models, published = [], [], vouch._published_ids() %}
    {% for id in checks | map(attribute='unique_id') | unique %}
        {% do nodes.append(graph.nodes[id]) %}
    {% endfor %}
    {% for id in checks | rejectattr('kind', 'eq', 'rules_steady') | map(attribute='unique_id') | unique %}
        {% set model = vouch._compared_model(graph.nodes[id], id in published, is_proof) %}
        {% do models.append(vouch._with_fault(model, checks[0].kind) if is_proof else model) %}
    {% endfor %}
    {% set comparable, timed = models | selectattr('old') | list, models | selectattr('event_time') | list %}
    {% set learning, judged = comparable | selectattr('learns') | list, [] %}
    {% for model in comparable if model.columns | selectattr('is_judged') | list %}
        {% do judged.append(model) %}
    {% endfor %}
    {% set rule_counts = [] %}
    {% for check in checks if check.kind == 'rules_steady' %}
        {% set node = graph.nodes[check.unique_id] %}
        {% do rule_counts.append(vouch._rule_counts(node, vouch._all_rules_broken(node) if is_proof else vouch._new_rows_of(node))) %}
    {% endfor %}

    {% set steps = {'vouch_checks': vouch._rows(checks, {'check_name': 'string', 'relation': 'string', 'kind': 'string'})} %}
    {% do steps.update(vouch._lineage_steps(nodes), vouch_history=vouch._clean_history(checks, models) if is_proof else vouch._comparison_history(is_recorded)) %}
    {% set found, observed = [], [vouch._not_compared(models)] %}
    {% if rule_counts %}
        {% do steps.update(vouch_rule_counts=vouch._all_of(rule_counts)) %}
        {% do found.append(vouch._rule_findings_since_publication()) %}
        {% do observed.append(vouch._rule_observations()) %}
    {% endif %}
    {% if timed %}
        {% do steps.update(vouch_lags=vouch._lags_of_models(vouch._for_each(timed, vouch._newest_events), vouch._for_each(timed, vouch._event_hours))) %}
        {% do found.append(vouch._time_findings()) %}
        {% do observed.append(vouch._time_observations()) %}
    {% endif %}
    {% if comparable %}
        {% do steps.update(vouch._difference_steps(comparable)) %}
        {% do found.append(vouch._but_for_turnover(vouch._lost_findings()) if learning else vouch._lost_findings()) %}
    {% endif %}
    {% if comparable | selectattr('columns') | list %}
        {% do found.extend([vouch._surge_findings(vouch._held_values(comparable)), vouch._closed_month_findings()]) %}
    {% endif %}
    {% if learning %}
        {% do steps.update(vouch._learning_steps(learning)) %}
        {% do found.extend([vouch._keyless_loss_findings(), vouch._learned_value_findings(), vouch._learned_new_row_findings()]) %}
        {% do observed.extend([vouch._lessons_of_this_run(), vouch._not_judged_yet()]) %}
    {% endif %}
    {% if judged %}
        {% do steps.update(vouch._likeness_steps(vouch._for_each(judged, vouch._recent_cells))) %}
        {% do found.append(vouch._unlike_findings()) %}
    {% endif %}

    {% set asked %}
        select found.*
        from ({{ vouch._all_of(found) }}) as found
        inner join vouch_checks as checks on found.relation = checks.relation and found.question = checks.kind
    {% endset %}
    {% do steps.update({'vouch_found': asked} if found else {}) %}
    {% set query %}
        select checks.check_name, checks.relation, found.finding_key as row_key, found.observed, {{ vouch._as_text('null') }} as expected, found.status, found.tier
        from (
            select relation, question, finding_key, observed, status, 'go' as tier from ({{ vouch._all_of(observed) }}) as vouch_observed
            {{ 'where false' if is_proof }}
            {% if found %}
            union all
            select relation, question, '', observed, 'fail', tier from ({{ vouch._causes_and_echoes() }}) as vouch_causes
            {% endif %}
        ) as found
        inner join vouch_checks as checks on found.relation = checks.relation and found.question = checks.kind
    {% endset %}
    {{ vouch._findings(vouch._in_steps(steps, query), {'names': checks | map(attribute='check_name') | list}, {'names_checks': true}) }}
{% endmacro %}


{# A model that was never published has no data to compare with. A changed column only warns. #}
{% macro _not_compared(models) %}
    {% set notes = [] %}
    {% for model in models %}
        {% for question in (['rows_kept', 'values_kept', 'new_rows_alike', 'closed_months_kept'] if not model.old else []) %}
            {% do notes.append(dict(relation=model.relation, question=question, observed='It has not been published before.', status='no_data')) %}
        {% endfor %}
        {% for note in model.notes %}
            {% do notes.append(dict(
                relation=model.relation, question='rows_kept', status='fail',
                observed='`' ~ note.column_name ~ '` ' ~ note.note ~ ', and was not compared.',
            )) %}
        {% endfor %}
    {% endfor %}
    {{ vouch._rows(notes, dict.fromkeys(['relation', 'question', 'finding_key', 'observed', 'status'], 'string')) }}
{% endmacro %}


