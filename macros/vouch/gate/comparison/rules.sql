{# Are most rows set aside, or does a rule fail on far more rows than it did? #}

{# For each rule of a model: the rows that break it. A row is unsound if it is quarantined or,
   where the model has money, flagged. #}
{% macro _rule_counts(node, rows) %}
    {% set declared, rules = vouch._meta(node).vouch_rules, vouch._steady_rules(node) %}
    {% set actions = ['quarantine', 'flag'] if declared.amount else ['quarantine'] %}
    {% set is_unsound = vouch._any_broken(rules | selectattr('action', 'in', actions)) %}
    {% set amount = vouch._as_double(vouch._known_amount(declared)) if declared.amount else '0' %}
    select
        {{ vouch.literal(vouch._relation_name(node)) }} as relation,
        rule_name,
        action,
        reason,
        remedy,
        row_count,
        unsound_share,
        case rule_position {% for _ in rules %}when {{ loop.index }} then broken_{{ loop.index }} {% endfor %}end as broken_rows,
        case rule_position
            when 0 then {{ vouch._as_text('null') }}
            {#- A value that many rows share is a category, and not somebody's private text. #}
            {% for rule in rules %}{% if rule.kind == 'in_set' and rule.columns | length == 1 %}
            when {{ loop.index }} then (
                select {{ vouch.literal('`' ~ rule.columns[0] ~ '` is ') }} || {{ vouch._sql('max_by', 'value', 'value_rows') }}
                from (
                    select left({{ vouch._as_text(vouch._column(rule.columns[0])) }}, 80) as value, count(*) as value_rows
                    from {{ node.relation_name }} where {{ rule.flag }} group by 1 having count(*) >= 5
                ) as vouch_categories
            )
            {% endif %}{% endfor %}
        end as commonest
    from (
        select
            count(*) as row_count,
            {% for rule in rules %}count(case when {{ rule.flag }} then 1 end) as broken_{{ loop.index }}, {% endfor %}
            greatest(
                1e0 * count(case when {{ is_unsound }} then 1 end) / nullif(count(*), 0),
                sum(case when {{ is_unsound }} then abs({{ amount }}) else 0 end) / nullif(sum(abs({{ amount }})), 0)
            ) as unsound_share
        from {{ rows }} as vouch_model
    ) as vouch_counted
    cross join (
        values {% for rule in rules %}
            ({{ loop.index }}, {{ vouch.literal(rule.name) }}, '{{ rule.action }}', '{{ rule.reason }}', {{ vouch.literal(rule.remedy) }}){{ ',' if not loop.last }}
        {% endfor %}
    ) as vouch_rules (rule_position, rule_name, action, reason, remedy)
{% endmacro %}


{# A rule may fail on a fifth of the new rows beyond twice its usual share, and on a few old ones.
   The new rows are counted as they were when this check first failed, so that good deliveries do
   not dilute a held one. #}
{% macro _rule_findings_since_publication() %}
    with vouch_published as (
        select
            relation,
            row_key,
            case when row_key <> '' then {{ vouch._as_double('observed') }} end as observed,
            max(case when row_key = 'all rows' then {{ vouch._as_double('observed') }} end) over (partition by relation) as row_count,
            max(case when row_key = 'unsound share' then {{ vouch._as_double('observed') }} end) over (partition by relation) as unsound_share
        from vouch_history
        where is_last_publication and question = 'rules_steady'
    ),

    vouch_held as (
        select relation, min({{ vouch._as_double('observed') }}) as row_count
        from vouch_history
        where is_since_publication and row_key = 'all rows' and status = 'fail'
        group by relation
    ),

    vouch_judged as (
        select
            counts.*,
            published.observed as published_rows,
            counts.broken_rows - published.observed > 4 + least(0.002 * published.row_count, 20 + 0.1 * published.observed)
                + 0.2 * greatest(least(counts.row_count, held.row_count) - published.row_count, 0)
                + 2 * published.observed / nullif(published.row_count, 0) * greatest(counts.row_count - published.row_count, 0)
                as has_jumped,
            counts.unsound_share > 0.5 and coalesce(published.unsound_share <= 0.5, true) and counts.action <> 'note'
                and counts.broken_rows = max(case when counts.action <> 'note' then counts.broken_rows end) over (partition by counts.relation)
                as is_most
        from vouch_rule_counts as counts
        left join vouch_published as published on counts.relation = published.relation and counts.rule_name = published.row_key
        left join vouch_held as held on counts.relation = held.relation
    )

    select
        relation,
        'rules_steady' as question,
        case when action = 'quarantine' then 'quarantine' else '' end as column_name,
        rule_name as finding_key,
        {{ vouch._count('broken_rows') }} || ' of ' || {{ vouch._count('row_count') }} || ' rows are '
            || case action when 'quarantine' then 'quarantined' when 'flag' then 'flagged' else 'noted' end || ' as ' || reason
            || coalesce(', against ' || {{ vouch._count('published_rows') }} || ' when last published', '')
            || case when is_most then '; ' || {{ vouch._percent('unsound_share') }} || ' of the rows or the money is not verified' else '' end
            || coalesce('; in most, ' || commonest, '') || '. ' || regexp_replace(remedy, '[.]$', '') as finding,
        0 as digest
    from vouch_judged
    where has_jumped or is_most
{% endmacro %}


{% macro _rule_observations() %}
    select relation, 'rules_steady' as question, rule_name as finding_key, {{ vouch._as_text('broken_rows') }} as observed, 'pass' as status
    from vouch_rule_counts
    union all
    select distinct relation, 'rules_steady', 'all rows', {{ vouch._as_text('row_count') }}, 'pass' from vouch_rule_counts
    union all
    select distinct relation, 'rules_steady', 'unsound share', {{ vouch._as_text('cast(unsound_share as decimal(9, 6))') }}, 'pass'
    from vouch_rule_counts
{% endmacro %}
