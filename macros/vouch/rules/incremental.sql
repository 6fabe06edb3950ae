{# An incremental model's SQL sees one batch, and a rule that looks at other rows needs them all. So
   apply_rules gives its model a post-hook, which judges the whole table again by those rules, and
   by any rule that some of its rows have never met. #}
{% macro _judge_again_when_incremental(rules) %}
    {% do config(post_hook='{{ vouch._judge_again() }}') %}
    {% if execute and model.config.materialized == 'incremental' %}
        {% do graph.setdefault('vouch_incremental_rules', {}).update({model.unique_id: rules}) %}
    {% endif %}
{% endmacro %}


{% macro _judge_again() %}
    {% set rules = graph.get('vouch_incremental_rules', {}).pop(model.unique_id, none) if execute else none %}
    {% if not rules %}
        {% do return('') %}
    {% endif %}
    {% set table = this.replace(event_time_filter=none, limit=none) %}
    {% set added = dict(
        dict.fromkeys(rules | map(attribute='flag') | map('lower'), 'boolean'),
        is_verified='boolean', quality_issue_reason=vouch._type('string'), is_quarantined='boolean',
    ) %}
    {% set held = adapter.get_columns_in_relation(table) | map(attribute='name') | list %}
    {#- With dbt's default on_schema_change, the flag of a new rule is not in the table. #}
    {% for name, type in added.items() if name not in held | map('lower') %}
        {% do run_query('alter table ' ~ table ~ ' add column ' ~ name ~ ' ' ~ type) %}
    {% endfor %}

    {% set unjudged = run_query(vouch._unjudged_rows(table, rules)).rows[0] %}
    {% set again = [] %}
    {% for rule in rules %}
        {% do again.append(vouch._rule_for_stored_rows(rule, held, unjudged[loop.index0] > 0)) %}
    {% endfor %}
    {% if again | rejectattr('is_kept') | list %}
        {% set stored %}
            (
                select
                    {% for name in held if name | lower not in added %}
                    {{ vouch._quoted(name) }},
                    {% endfor %}
                    {% for rule in rules %}
                    {{ rule.flag }} as vouch_was_{{ local_md5(rule.flag)[:8] }},
                    {% endfor %}
                    {{ vouch._sql('row_id') }} as vouch_row_id
                from {{ table }}
            ) as stored
        {% endset %}
        {% do vouch._run(vouch._updating(table, added | list, vouch._judged(stored | trim, again))) %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{% macro _unjudged_rows(table, rules) %}
    select {% for rule in rules %}count(*) - count({{ rule.flag }}) as rule_{{ loop.index }}{{ ', ' if not loop.last }}{% endfor %}
    from {{ table }}
{% endmacro %}


{# The rule as it applies to the whole table: afresh, to the rows without a verdict, or not at all. #}
{% macro _rule_for_stored_rows(rule, held, has_unjudged_rows) %}
    {% set missing = [] %}
    {% for name in rule.sql.reads or [] if name.isidentifier() and name | lower not in held | map('lower') %}
        {% do missing.append(name) %}
    {% endfor %}
    {% do vouch._expect(not missing or rule.kind == 'references', 'apply_rules', rule.name ~ ' compares rows of different batches, so the '
        ~ 'incremental model ' ~ model.name ~ ' must keep ' ~ missing | join(', ') ~ '.') %}
    {% set was = 'vouch_was_' ~ local_md5(rule.flag)[:8] %}
    {% set sql = dict(rule.sql, **rule.get('sql_for_all_rows', {})) %}
    {% if sql.reads is not none and not missing %}
        {% do return(dict(rule, sql=sql, is_kept=false)) %}
    {% elif has_unjudged_rows %}
        {% do return(dict(rule, sql=dict(sql, fails='coalesce(' ~ was ~ ', ' ~ sql.fails ~ ')'), is_kept=false)) %}
    {% endif %}
    {% do return(dict(rule, sql=dict(sql, fails=was, windows={}, summary=none, helpers={}), is_kept=true)) %}
{% endmacro %}


{# For an engine that has `update ... from`, and a hidden column that tells rows apart. #}
{% macro _update_by_row_id(relation, columns, query) %}
    update {{ relation }} as stored
    set {% for column in columns %}{{ column }} = judged.{{ column }}{{ ', ' if not loop.last }}{% endfor %}
    from ({{ query }}) as judged
    where stored.{{ vouch._sql('row_id') }} = judged.vouch_row_id
        and ({% for column in columns %}stored.{{ column }} is distinct from judged.{{ column }}{{ ' or ' if not loop.last }}{% endfor %})
{% endmacro %}
