{# Aggregates of the model agree with the same aggregates of `to`, overall or group by group, to a
   `tolerance` that is a share of the `to` side or `within` an amount. A group that only one side
   has fails, and so does a measure that is NULL on one side. #}
{% test reconciles(
    model, column_name=none, to=none, measures=['count(*)'], tolerance=0, within=0, operator='=',
    to_measures=none, to_group_by=none, to_where=none, optional=false
) %}
    {% set options = vouch._options('reconciles', kwargs, ['group_by', 'allow_null']) %}
    {% do vouch._expect(to, 'reconciles', 'give `to`, the relation to compare with.') %}
    {% do vouch._expect_flag('reconciles', 'optional', optional) %}
    {% set measures = vouch._names('reconciles', 'measures', measures) %}
    {% set to_measures = vouch._names('reconciles', 'to_measures', to_measures or measures) %}
    {% set group_by = options.get('group_by', []) %}
    {% set to_group_by = vouch._names('reconciles', 'to_group_by', to_group_by) if to_group_by else group_by %}
    {% do vouch._expect(measures | length == to_measures | length and group_by | length == to_group_by | length,
        'reconciles', 'both sides need the same number of measures, and of groups.') %}
    {% set share = vouch._share('reconciles', 'tolerance', tolerance) %}

    {% set keys = [] %}
    {% for _ in group_by %}
        {% do keys.append('coalesce(ours.vouch_group_' ~ loop.index ~ ', theirs.vouch_group_' ~ loop.index ~ ')') %}
    {% endfor %}
    {% set judged %}
        with vouch_sides as (
            select
                {{ vouch._text(keys) if keys else "'all rows'" }} as vouch_key,
                {% for _ in measures %}
                ours.vouch_{{ loop.index }} as vouch_ours_{{ loop.index }},
                theirs.vouch_{{ loop.index }} as vouch_theirs_{{ loop.index }},
                {% endfor %}
                ours.vouch_rows > 0 as vouch_in_ours,
                theirs.vouch_rows > 0 as vouch_in_theirs
            from ({{ vouch._aggregates(model, none, measures, group_by) }}) as ours
            full join ({{ vouch._aggregates(to, to_where, to_measures, to_group_by) }}) as theirs
                on {% for _ in group_by %}ours.vouch_group_{{ loop.index }} is not distinct from theirs.vouch_group_{{ loop.index }} and {% endfor %}true
            where (ours.vouch_rows > 0 or theirs.vouch_rows > 0)
                {% if optional %}and exists (select 1 from {{ vouch._table(to, 'vouch_to', to_where) }}){% endif %}
        )

        {% for measure in measures %}
        {% set ours, theirs = 'vouch_ours_' ~ loop.index, 'vouch_theirs_' ~ loop.index %}
        {{ 'union all' if not loop.first }}
        select
            vouch_key{{ ' || ' ~ vouch.literal(': ' ~ measure) if measures | length > 1 }} as row_key,
            case when vouch_in_ours then {{ vouch._text([ours]) }} else 'no rows' end as observed,
            case when vouch_in_theirs then {{ vouch._text([theirs]) }} else 'no rows' end as expected,
            null as measured,
            case
                when vouch_in_ours is null or vouch_in_theirs is null or ({{ ours }} is null) <> ({{ theirs }} is null) then false
                else {{ vouch._comparison('reconciles', ours, operator, theirs, share, within) }}
            end as passes
        from vouch_sides
        {% endfor %}
    {% endset %}
    {{ vouch._verdicts('reconciles', options, judged, {
        'basis': 'source',
        'counts_rows': 'count(' in (measures + to_measures) | join | lower,
        'description': measures | join(' and ') ~ ' agree with the other side' ~ (' by ' ~ group_by | join(', ') if group_by else '') ~ '.',
        'remedy': 'Find the rows that only one side has, or that differ.',
    }) }}
{% endtest %}


{% macro _aggregates(relation, where, measures, group_by) %}
    {% set groups = vouch._columns(group_by) %}
    select
        {% for group in groups %}{{ group }} as vouch_group_{{ loop.index }}, {% endfor %}
        {% for measure in measures %}({{ measure }}
        ) as vouch_{{ loop.index }}, {% endfor %}
        count(*) as vouch_rows
    from {{ vouch._table(relation, 'vouch_input', where) }}
    {{ 'group by ' ~ groups | join(', ') if groups }}
{% endmacro %}
