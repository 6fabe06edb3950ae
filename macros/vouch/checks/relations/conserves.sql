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
        with received as (
            select
                {% set types = vouch._types_of(to) %}
                {% for name in amounts.values() %}
                coalesce(sum({{ vouch._parsed(vouch._as_text(vouch._value(name, types), types), type) }}), 0) as amount_{{ loop.index }},
                {% endfor %}
                count(*) as row_count
            from {{ to }}
            {{ 'where ' ~ to_where if to_where }}
        ),

        parts as (
            {% for part, where in [(model, none), (set_aside, set_aside_where)] if part %}
            {% set types = vouch._types_of(part) %}
            {{ 'union all' if not loop.first }}
            select
                {% for name in amounts %}
                sum({{ vouch._value(name, types) }}) as amount_{{ loop.index }},
                {% endfor %}
                count(*) as row_count
            from {{ part }}
            {{ 'where ' ~ where if where }}
            {% endfor %}
        ),

        kept as (
            select
                {% for _ in amounts %}
                coalesce(sum(amount_{{ loop.index }}), 0) as amount_{{ loop.index }},
                {% endfor %}
                sum(row_count) as row_count
            from parts
        ),

        judged as (
            {% for name in ['rows'] + amounts | list %}
            {% set figure = 'row_count' if loop.first else 'amount_' ~ loop.index0 %}
            {{ 'union all' if not loop.first }}
            select
                {{ vouch.literal(name) }} as row_key,
                {{ vouch._as_text('kept.' ~ figure) }} as observed,
                {{ vouch._as_text('received.' ~ figure) }} as expected,
                null as measured,
                abs(kept.{{ figure }} - received.{{ figure }}) < 0.005 as passes
            from kept
            cross join received
            {% endfor %}
        )
    {% endset %}
    {% do return(vouch._verdicts('conserves', options, judged, {
        'basis': 'source',
        'counts_rows': true,
        'columns': amounts | list,
        'description': 'Every row' ~ (' and cent' if amounts else '') ~ ' received is here or was set aside.',
        'remedy': 'Find the filter that drops rows, or the join that multiplies them.',
    })) %}
{% endtest %}
