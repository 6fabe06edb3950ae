{# The steps that the questions share: each column's settings, the cells that differ, and the totals
   of the published rows by day, by model and by column. #}
{% macro _difference_steps(models) %}
    {% set columns, days = [], [] %}
    {% for model in models %}
        {% set has_late_rows = vouch._declarations(model.node).has_late_rows %}
        {% for column in [dict(model.thresholds, column_name='', is_judged=false, is_money=false, is_moving=false)] + model.columns %}
            {% do columns.append(dict(column, relation=model.relation, is_published=model.is_published, has_late_rows=has_late_rows)) %}
        {% endfor %}
        {% set money = model.columns | selectattr('is_money') | list %}
        {% do days.append(vouch._daily_totals(model, 'old', model.columns)) %}
        {% do days.extend([vouch._daily_totals(model, 'new', money)] if money and model.has_old_event_time else []) %}
    {% endfor %}

    {% set cells %}
        select *, {{ vouch._sql('hash_number', vouch._text(['column_name', 'row_key', 'old_value', 'new_value'])) }} as digest
        from ({{ vouch._for_each(models, vouch._changed_cells) }}) as vouch_changed
    {% endset %}

    {#- A row is settled once it is 28 days older than the newest. #}
    {% set spans %}
        select
            days.relation,
            is_published,
            last_day,
            last_day - 28 as settled_before,
            sum(present) as row_count,
            sum(case when event_day < last_day - 28 then present else 0 end) as settled_rows
        from (
            select *, max(case when event_day <= {{ vouch.now() }} then event_day end) over (partition by relation) as last_day
            from vouch_days
            where side = 'old' and column_name = ''
        ) as days
        inner join vouch_columns as judged on days.relation = judged.relation and judged.column_name = ''
        group by days.relation, is_published, last_day
    {% endset %}

    {% set totals %}
        select relation, column_name, sum(present) as present, sum(weight) as weight, max(largest) as largest
        from vouch_days
        where side = 'old'
        group by relation, column_name
    {% endset %}
    {% do return({
        'vouch_columns': vouch._rows(columns, dict(
            dict.fromkeys(['relation', 'column_name', 'kind'], 'string'),
            **dict(dict.fromkeys(['is_published', 'is_judged', 'is_money', 'is_moving', 'has_late_rows'], 'boolean'),
                **dict.fromkeys(['vanished', 'emptied', 'rewritten', 'moved', 'unlike', 'restated'], 'double'))
        )),
        'vouch_cells': cells,
        'vouch_days': vouch._all_of(days),
        'vouch_spans': spans,
        'vouch_totals': totals,
    }) %}
{% endmacro %}


{# How many published rows hold each value of a moving column. #}
{% macro _held_values(models) %}
    {{ vouch._rows([], {'relation': 'string', 'column_name': 'string', 'held_value': 'string', 'held_rows': 'bigint'}) }}
    {% for model in models %}
        {% for column in model.columns if column.is_moving and column.kind == 'text' %}
    union all
    select {{ vouch.literal(model.relation) }}, {{ vouch.literal(column.column_name) }}, {{ vouch._as_text(column.name) }}, count(*)
    from {{ model.old }} as vouch_model
    group by 3
        {% endfor %}
    {% endfor %}
{% endmacro %}


