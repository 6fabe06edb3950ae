{# A waiver accepts one finding of one check, by its key and its value, until it expires. #}

{% macro _waivers_on_file() %}
    {% set columns = ['check_name', 'relation', 'finding_key', 'finding_value', 'waived_by', 'reason', 'expires_on'] %}
    {% set files, about_age = vouch._waiver_files(), vouch._waived_checks_of_age() %}
    select
        check_name,
        relation,
        {#- `vouch waive` puts a quote before text that a spreadsheet would take for a formula. #}
        {% for column in columns[2:6] %}
        regexp_replace(coalesce({{ column }}, ''), {{ vouch.literal("^'") }}, '') as {{ column }},
        {% endfor %}
        coalesce(
            cast(expires_on as date),
            case when check_name in ({% for name in about_age %}{{ vouch.literal(name) }}, {% endfor %}'')
                then coalesce(try_cast(waived_on as date) + {{ vouch._days_of_age_waiver() }}, date '1970-01-01') end
        ) as expires_on
    from (
        {{ vouch._rows([], dict.fromkeys(columns + ['waived_on'], 'string')) }}
        {% for file in files %}
            union all select {{ columns | join(', ') }}, {{ 'waived_on' if about_age else 'null' }} from {{ vouch._read_csv(file) }}
        {% endfor %}
    ) as vouch_waivers
    where waived_by is not null and reason is not null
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


{# The project's seed named by the var vouch_waivers_seed, and the file in vouch_waivers_file. The
   seed is read from its file, since its table may be built after the tests that need it. #}
{% macro _waiver_files() %}
    {% set seed = graph.nodes.get('seed.' ~ project_name ~ '.' ~ var('vouch_waivers_seed', 'waivers')) %}
    {% do return([seed and seed.root_path ~ '/' ~ seed.original_file_path, var('vouch_waivers_file', none)] | select | list) %}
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
    {% if not vouch._may_be_waived(check, declared) %}
    select *, vouch_text as vouch_value, false as vouch_is_waived from ({{ keyed }}) as vouch_keyed
    {% else %}
    select
        vouch_counted.*,
        vouch_waivers.vouch_waived_key is not null as vouch_is_waived
    from (
        select
            *,
            vouch_text || case
                when count(*) over (partition by vouch_check, vouch_key, vouch_text) = 1 then ''
                else ' (' || count(*) over (partition by vouch_check, vouch_key, vouch_text) || ' times)'
            end as vouch_value
        from ({{ keyed }}) as vouch_keyed
    ) as vouch_counted
    left join (
        select distinct
            check_name as vouch_waived_check, relation as vouch_waived_relation, finding_key as vouch_waived_key, finding_value as vouch_waived_value
        from {{ vouch._store('quarantine', 'waivers') }}
        where coalesce(cast({{ vouch.now() }} as date) <= expires_on, true)
    ) as vouch_waivers
        on vouch_check = vouch_waived_check and vouch_key = vouch_waived_key and vouch_value = vouch_waived_value
            and vouch_relation = vouch_waived_relation and vouch_status = 'fail'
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
            exists (
                select 1 from {{ vouch._store('quarantine', 'findings') }} as found
                where found.status = 'waived' and found.check_name = waivers.check_name and found.relation = waivers.relation
                    and found.finding_key = waivers.finding_key and found.finding_value = waivers.finding_value
            ) and coalesce(cast({{ vouch.now() }} as date) <= waivers.expires_on, true) as is_in_use
        from {{ vouch._store('quarantine', 'waivers') }} as waivers
        inner join ({{ vouch._rows(checks, {'check_name': 'string', 'relation': 'string', 'is_on_mart': 'boolean'}) }}) as checks
            on waivers.check_name = checks.check_name and waivers.relation = checks.relation
    {% endset %}
    {% do vouch._replace('quality', 'waivers', query) %}
{% endmacro %}


{# The names of the checks that have waivers, read once in a run. The others' tests stay simple. #}
{% macro _waived_checks() %}
    {% if 'vouch_waived_checks' not in graph %}
        {% set names = [] %}
        {% for file in vouch._waiver_files() %}
            {% do names.extend(run_query('select distinct check_name from ' ~ vouch._read_csv(file)).columns[0].values()) %}
        {% endfor %}
        {% do graph.update(vouch_waived_checks=names | select | list) %}
    {% endif %}
    {% do return(graph.vouch_waived_checks) %}
{% endmacro %}
