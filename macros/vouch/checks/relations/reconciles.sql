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

    {% set sides = {
        'ours': {'relation': model, 'where': none, 'measures': measures, 'group_by': group_by},
        'theirs': {'relation': to, 'where': to_where, 'measures': to_measures, 'group_by': to_group_by},
    } %}
    {% set names, types = vouch._numbered('vouch_group', group_by), {} %}
    {% set judged %}
        with {% for name, side in sides.items() %}{{ name }} as (
            {% set side_types = vouch._types_of(side.relation) %}
            {% set groups = vouch._groups(side, side_types) %}
            select
                {{ groups.select }}
                {% for measure in side.measures %}
                {% set family = vouch._family_of_aggregate(measure, side_types) %}
                {% do types.update({name ~ '_' ~ loop.index: family}) if family %}
                {{ vouch._enclosed(measure) if '--' in measure else measure }} as {{ name }}_{{ loop.index }},
                {% endfor %}
                true as is_in_{{ name }}
            from {{ side.relation }}
            {{ 'where ' ~ side.where if side.where }}
            {{ groups.group_by or 'having count(*) > 0' }}
        ),

        {% endfor %}
        {% set ours = vouch._numbered('ours', measures) + ['is_in_ours'] %}
        {% set theirs = vouch._numbered('theirs', measures) + ['is_in_theirs'] %}
        both_sides as (
            select {{ (names + ours) | join(', ') }}, null as {{ theirs | join(', null as ') }}
            from ours
            union all
            select {{ (names + ['null'] * ours | length + theirs) | join(', ') }}
            from theirs
        ),

        pairs as (
            select
                {{ vouch._text(names) if names else "'all rows'" }} as group_label,
                {% for column in ours[:-1] + theirs[:-1] %}
                {{ 'max(' ~ column ~ ')' if types.get(column) in ['integer', 'decimal', 'float'] else vouch._sql('only_value', column) }} as {{ column }},
                {% endfor %}
                count(is_in_ours) > 0 as is_in_ours,
                count(is_in_theirs) > 0 as is_in_theirs
            from both_sides
            {{ 'where exists (select 1 from theirs)' if optional }}
            {{ 'group by ' ~ names | join(', ') if names else 'having count(*) > 0' }}
        ),

        judged as (
            {% for measure in measures %}
            {% set our, their = ours[loop.index0], theirs[loop.index0] %}
            {{ 'union all' if not loop.first }}
            select
                group_label{{ ' || ' ~ vouch.literal(': ' ~ measure) if measures | length > 1 }} as row_key,
                case when is_in_ours then {{ vouch._text([our], types) }} else 'no rows' end as observed,
                case when is_in_theirs then {{ vouch._text([their], types) }} else 'no rows' end as expected,
                null as measured,
                case
                    when not (is_in_ours and is_in_theirs) or ({{ our }} is null) <> ({{ their }} is null) then false
                    else {{ vouch._comparison('reconciles', our, operator, their, types, share, within) }}
                end as passes
            from pairs
            {% endfor %}
        )
    {% endset %}
    {% do return(vouch._verdicts('reconciles', options, judged, {
        'basis': 'source',
        'counts_rows': 'count(' in (measures + to_measures) | join | lower,
        'description': measures | join(' and ') ~ ' agree with the other side' ~ (' by ' ~ group_by | join(', ') if group_by else '') ~ '.',
        'remedy': 'Find the rows that only one side has, or that differ.',
    })) %}
{% endtest %}
