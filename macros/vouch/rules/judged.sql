{# The query of apply_rules. It has no CTE, so that it can stand anywhere in a model. #}
{% macro _judged(relation, rules) %}
    {% set claiming_rules = rules | selectattr('sql.claims') | list %}
    {% set is_valid = 'not ' ~ vouch._any_broken(rules | rejectattr('sql.claims') | selectattr('action', 'eq', 'quarantine')) %}
    select
        *,
        not {{ vouch._any_broken(rules | rejectattr('action', 'eq', 'note')) }} as is_verified,
        nullif(concat_ws(
            '+',
            {% for reason in rules | map(attribute='reason') | unique(case_sensitive=true) %}
            case when {{ rules | selectattr('reason', 'eq', reason) | map(attribute='flag') | join(' or ') }} then {{ vouch.literal(reason) }} end{{ ',' if not loop.last }}
            {% endfor %}
        ), '') as quality_issue_reason,
        {{ vouch._any_broken(rules | selectattr('action', 'eq', 'quarantine')) }} as is_quarantined
    from (
        {% if claiming_rules %}
        select
            *,
            {% for rule in claiming_rules %}
            {{ vouch._filled_in(rule.sql.fails, rule.sql.windows).replace('vouch_is_valid', is_valid) }} as {{ rule.flag }}{{ ',' if not loop.last }}
            {% endfor %}
        from (
            {{ vouch._flagged(relation, rules) }}
        ) as vouch_row
        {% else %}
        {{ vouch._flagged(relation, rules) }}
        {% endif %}
    ) as flagged
{% endmacro %}


{# The rows, with a flag for each rule but those that claim. #}
{% macro _flagged(relation, rules) %}
    {% set added = rules | map(attribute='flag') | list + ['is_verified', 'quality_issue_reason', 'is_quarantined'] %}
    {% set can_drop_columns = vouch._sql('all_but', '', '') %}
    {% set helpers, flags, summaries = {}, {}, {} %}
    {% for rule in rules | rejectattr('sql.claims') %}
        {% set parts = dict(rule.sql.windows) %}
        {% for name, value in rule.sql.helpers.items() if name in rule.sql.fails %}
            {% do (helpers if can_drop_columns else parts).update({name: value}) %}
        {% endfor %}
        {% set alias = 'summary_' ~ loop.index %}
        {% if rule.sql.summary %}
            {% do summaries.update({alias: rule.sql.summary}) %}
            {% for name in rule.sql.summary.aggregates %}
                {% do parts.update({name: alias ~ '.' ~ name}) %}
            {% endfor %}
        {% endif %}
        {% do flags.update({rule.flag: vouch._filled_in(rule.sql.fails, parts)}) %}
    {% endfor %}

    select
        {{ vouch._sql('all_but', 'vouch_row', helpers | join(', ')) if helpers else 'vouch_row.*' }}
        {%- for flag, fails in flags.items() %},
        {{ fails }} as {{ flag }}
        {%- endfor %}
    {% if helpers %}
    from (
        select
            vouch_row.*,
            {% for name, value in helpers.items() %}
            {{ value }} as {{ name }}{{ ',' if not loop.last }}
            {% endfor %}
        from {{ vouch._table(relation, 'vouch_row') }}
        cross join (select true as vouch_anchor) as anchor
    ) as vouch_row
    {% else %}
    from {{ vouch._table(relation, 'vouch_row') }}
    {% endif %}
    {% for alias, summary in summaries.items() %}
    left join (
        {{ vouch._summary(summary, relation) }}
    ) as {{ alias }} on {{ vouch._joins_summary(summary, alias) }}
    {% endfor %}
    {#- This table repeats the names about to be added. Should the input hold one of them already, the
        database refuses the `where` as ambiguous; otherwise it would keep the input's column under
        that name, and rename ours. #}
    cross join (
        select
            true as {{ added | join(',\ntrue as ') }}
    ) as apply_rules_adds_this_column_so_rename_it_in_the_input
    where {{ added | join('\nand ') }}
{% endmacro %}


{% macro _filled_in(sql, parts) %}
    {% set filled = namespace(sql=sql) %}
    {% for name, part in parts.items() %}
        {% set filled.sql = filled.sql.replace(name, part) %}
    {% endfor %}
    {% do return(filled.sql) %}
{% endmacro %}


{# A flag that is NULL is on a row that its rule never judged, which is no pass. #}
{% macro _any_broken(rules) %}
    {% set flags = rules | map(attribute='flag') | join(' or ') %}
    {% do return('coalesce(' ~ flags ~ ', true)' if flags else 'false') %}
{% endmacro %}
