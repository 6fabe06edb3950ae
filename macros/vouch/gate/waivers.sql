{# A waiver accepts one finding of one check, by its key and its value, until it expires. #}

{# The waivers of the files, as a query. #}
{% macro _waivers_on_file() %}
    {% set waivers, about_age = [], vouch._waived_checks_of_age() %}
    {% for waiver in vouch._waiver_lines() %}
        {% set is_undated = waiver.check_name in about_age and not waiver.expires_on %}
        {% do waivers.append(dict(waiver, expires_on=vouch._end_of_age_waiver(waiver.waived_on)) if is_undated else waiver) %}
    {% endfor %}
    {{ vouch._rows(waivers, dict(
        dict.fromkeys(['check_name', 'relation', 'finding_key', 'finding_value', 'waived_by', 'reason'], 'string'), expires_on='date',
    )) }}
{% endmacro %}


{# One that does not say when it was given has expired. #}
{% macro _end_of_age_waiver(waived_on) %}
    {% set day = vouch._date_in(waived_on) %}
    {% do return(day + modules.datetime.timedelta(vouch._days_of_age_waiver()) if day else '1970-01-01') %}
{% endmacro %}


{# Data that is too old only gets older, so a waiver of its age lasts this long unless it says otherwise. #}
{% macro _days_of_age_waiver() %}
    {% do return(3) %}
{% endmacro %}


{% macro _waived_checks_of_age() %}
    {% set waived, names = vouch._waived_checks(), [] %}
    {% for node in (graph.nodes.values() if waived else []) %}
        {% if node.resource_type == 'model' and node.name ~ '_time_moves_on' in waived %}
            {% do names.append(node.name ~ '_time_moves_on') %}
        {% elif node.resource_type == 'test' and node.name in waived and 'freshness' in vouch._test_check(node).covers %}
            {% do names.append(node.name) %}
        {% endif %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}


{# The rows of a test's query, with vouch_key, vouch_value, vouch_status and vouch_is_waived added.
   Another package's test has no fixed columns: its first is the key, and the rest are the value.
   Identical findings get their number in the value, so that one more is a changed finding. #}
{% macro _with_waivers(query, check, declared) %}
    {% set key, value = ('row_key', "concat_ws('; expected ', observed, expected)")
        if declared else (vouch._sql('first_cell', 'vouch_found'), vouch._sql('other_cells', 'vouch_found')) %}
    {% set name = 'check_name' if declared.get('names_checks') else vouch.literal(check.check_name) %}
    {% set keyed %}
        select
            *,
            {{ name }} as vouch_check,
            {{ vouch.literal(check.relation) if 'relation' in check else 'relation' }} as vouch_relation,
            coalesce({{ key }}, '') as vouch_key,
            {{ value }} as vouch_text,
            {{ 'status' if declared else "'fail'" }} as vouch_status
        from (
            {{ query }}
        ) as vouch_found
    {% endset %}
    {% set counted %}
        select
            *,
            vouch_text || case
                when count(*) over (partition by vouch_check, vouch_key, vouch_text) = 1 then ''
                else ' (' || count(*) over (partition by vouch_check, vouch_key, vouch_text) || ' times)'
            end as vouch_value
        from ({{ keyed }}) as vouch_keyed
    {% endset %}
    {% if not vouch._may_be_waived(check, declared) %}
    select *, false as vouch_is_waived from ({{ counted }}) as vouch_counted
    {% else %}
    select
        vouch_counted.*,
        vouch_waivers.vouch_waived_key is not null as vouch_is_waived
    from ({{ counted }}) as vouch_counted
    left join (
        select distinct
            check_name as vouch_waived_check, relation as vouch_waived_relation, finding_key as vouch_waived_key, finding_value as vouch_waived_value
        from {{ vouch._store('quarantine', 'waivers') }}
        where coalesce(cast({{ vouch.now() }} as date) <= expires_on, true)
    ) as vouch_waivers
        on vouch_check = vouch_waived_check and vouch_relation = vouch_waived_relation and vouch_status = 'fail'
            and {{ vouch._as_on_file('vouch_key') }} = vouch_waived_key
            and {{ vouch._as_on_file('vouch_value') }} = vouch_waived_value
    {% endif %}
{% endmacro %}


{% macro _may_be_waived(check, declared) %}
    {% set names = check.get('names') or [check.check_name] %}
    {% if declared.get('names_checks') and 'names' not in check %}
        {% set names = vouch._meta(graph.nodes[check.tested_id]).vouch_rules.rules | map(attribute='name') %}
    {% endif %}
    {% do return(names | select('in', vouch._waived_checks()) | list | length > 0) %}
{% endmacro %}


{# quality.waivers: each waiver, and whether it covers a finding of this run. A finding's key and value
   can be raw text, so they are shown only for the marts. #}
{% macro _record_waivers(checks) %}
    {% set query %}
        select
            waivers.check_name,
            waivers.relation,
            case when checks.is_on_mart then waivers.finding_key end as finding_key,
            case when checks.is_on_mart then waivers.finding_value end as finding_value,
            waivers.waived_by,
            waivers.reason,
            waivers.expires_on,
            used.check_name is not null and coalesce(cast({{ vouch.now() }} as date) <= waivers.expires_on, true) as is_in_use
        from {{ vouch._store('quarantine', 'waivers') }} as waivers
        inner join ({{ vouch._rows(checks, {'check_name': 'string', 'relation': 'string', 'is_on_mart': 'boolean'}) }}) as checks
            on waivers.check_name = checks.check_name and waivers.relation = checks.relation
        left join (
            select distinct
                check_name,
                relation,
                {{ vouch._as_on_file('finding_key') }} as finding_key,
                {{ vouch._as_on_file('finding_value') }} as finding_value
            from {{ vouch._store('quarantine', 'findings') }}
            where status = 'waived'
        ) as used
            on waivers.check_name = used.check_name and waivers.relation = used.relation
                and waivers.finding_key = used.finding_key and waivers.finding_value = used.finding_value
    {% endset %}
    {% do vouch._replace('quality', 'waivers', query) %}
{% endmacro %}


{# A finding's key or value as a file of waivers gives it back, with one kind of line break. #}
{% macro _as_on_file(text) -%}
    replace(replace({{ text }}, chr(13) || chr(10), chr(10)), chr(13), chr(10))
{%- endmacro %}
