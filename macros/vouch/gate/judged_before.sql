{# The checks that could judge the data at the last publication, or since. Such a check blocks when it
   no longer can, unless that is waived. Only a project that publishes has any. A model that
   learns what moves may meet a change that it cannot judge yet, and has lost nothing by that. #}
{% macro _judged_before(is_recorded=false) %}
    {% set learning = [] %}
    {% for id in (vouch._compared_ids() if var('vouch_publishes', false) else []) if vouch._declarations(graph.nodes[id]).learns %}
        {% do learning.append(vouch.literal(graph.nodes[id].name ~ '_values_kept')) %}
    {% endfor %}
    select
        judged.*,
        exists (
            select 1 from {{ vouch._store('quarantine', 'waivers') }} as waivers
            where waivers.check_name = judged.check_name and waivers.relation = judged.relation
                and waivers.finding_key = '' and waivers.finding_value = judged.finding_value
                and coalesce(cast({{ vouch.now() }} as date) <= waivers.expires_on, true)
        ) as is_waived
    from (
        select
            results.check_name,
            results.relation,
            'It has no data to judge, though it had in run ' || {{ vouch._as_text('max(runs.run_number)') }} || '.' as finding_value
        from {{ vouch._store('quality', 'results') }} as results
        inner join ({{ vouch._earlier_runs(is_recorded) }}) as runs on results.run_id = runs.run_id
        where runs.run_number >= runs.published_run and results.observed is not null
            and {{ 'true' if var('vouch_publishes', false) else 'false' }}
            {% if learning %}and results.check_name not in ({{ learning | join(', ') }}){% endif %}
        group by results.check_name, results.relation
    ) as judged
{% endmacro %}


{# Their findings, which `vouch waive` can then accept. #}
{% macro _record_lost_judgement() %}
    {% set query %}
        select judged.check_name, judged.relation, '' as finding_key, judged.finding_value, 'pause' as tier,
            case when judged.is_waived then 'waived' else 'fail' end as status
        from ({{ vouch._judged_before() }}) as judged
        inner join ({{ vouch._tally('select * from ' ~ vouch._store('quarantine', 'findings')) }}) as tally
            on judged.check_name = tally.check_name and judged.relation = tally.relation
        where tally.is_undecided
    {% endset %}
    {% if var('vouch_publishes', false) %}
        {% do vouch._append('quarantine', 'findings', ['check_name', 'relation', 'finding_key', 'finding_value', 'tier', 'status'], query) %}
    {% endif %}
{% endmacro %}
