{# Rows and money add up: what `to` received equals the model plus what was set aside on the way.
   `amounts` maps each of the model's money columns to its name in `to`, where it may be raw text of `type`;
   `set_aside` uses the model's names. #}
{% test conserves(model, to=none, to_where=none, amounts=none, set_aside=none, set_aside_where=none, type='money') %}
    {% set options = vouch._options('conserves', kwargs, []) %}
    {% do vouch._expect(to, 'conserves', 'give `to`, the relation that the rows came from.') %}
    {% do vouch._expect(amounts is none or amounts is mapping, 'conserves',
        "`amounts` must map the model's columns to those of `to`.") %}
    {% set amounts = amounts or {} %}
    {% set judged %}
        with vouch_received as (
            select count(*) as vouch_0
                {%- for name in amounts.values() %},
                coalesce(sum({{ vouch.parse(name, type) }}), 0) as vouch_{{ loop.index }}
                {%- endfor %}
            from {{ vouch._table(to, 'vouch_to', to_where) }}
        ),

        vouch_kept as (
            select count(*) as vouch_0
                {%- for name in amounts %},
                coalesce(sum(vouch_{{ loop.index }}), 0) as vouch_{{ loop.index }}
                {%- endfor %}
            from (
                {% for part, where in [(model, none), (set_aside, set_aside_where)] if part %}
                {{ 'union all' if not loop.first }}
                select 1 as vouch_row{% for name in amounts %}, {{ vouch._column(name) }} as vouch_{{ loop.index }}{% endfor %}
                from {{ vouch._table(part, 'vouch_part', where) }}
                {% endfor %}
            ) as vouch_parts
        )

        {% for name in ['rows'] + amounts | list %}
        {% set kept, received = 'vouch_kept.vouch_' ~ loop.index0, 'vouch_received.vouch_' ~ loop.index0 %}
        {{ 'union all' if not loop.first }}
        select
            {{ vouch.literal(name) }} as row_key,
            cast({{ kept }} as string) as observed,
            cast({{ received }} as string) as expected,
            null as measured,
            abs({{ kept }} - {{ received }}) < 0.005 as passes
        from vouch_kept cross join vouch_received
        {% endfor %}
    {% endset %}
    {{ vouch._verdicts('conserves', options, judged, {
        'basis': 'source',
        'counts_rows': true,
        'columns': amounts | list,
        'description': 'Every row' ~ (' and cent' if amounts else '') ~ ' received is here or was set aside.',
        'remedy': 'Find the filter that drops rows, or the join that multiplies them.',
    }) }}
{% endtest %}
