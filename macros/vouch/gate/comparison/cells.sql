{# Each model's rows as cells, one for each column, so that the questions are written once for all
   models. A cell has its value as text and, where that makes sense, as a number: a time's number is
   its distance from the row's event, in days. The column '' stands for the row itself. #}

{# What differs: `change` is added or removed, or in a changed row filled, emptied or rewritten. #}
{% macro _changed_cells(model) %}
    {% set columns = model.columns + model.learned %}
    {% set event = columns | selectattr('is_event_time') | first | default(none) %}
    {% set position = columns.index(event) + 1 if event else none %}
    select
        {{ vouch.literal(model.relation) }} as relation,
        column_name,
        row_key,
        case when change = 'changed' then {{ vouch._value_change('old_value', 'new_value') }} else change end as change,
        event_at,
        old_value,
        new_value,
        old_number,
        new_number
    from (
        select
            change,
            row_key,
            {{ vouch._as_time(event, 'coalesce(old_' ~ position ~ ', new_' ~ position ~ ')') if event else vouch._no_time() }} as event_at,
            column_name,
            {{ vouch._cell(columns, 'old') }},
            {{ vouch._cell(columns, 'new') }}
        from ({{ vouch._compare(
            model.old ~ ' as vouch_published', model.new ~ ' as vouch_model', model.key, columns | map(attribute='value') | list,
        ) }}) as vouch_differences
        cross join {{ vouch._column_names(columns) }}
        where change <> 'changed' or case column_position
            when 0 then false
            {% for _ in columns %}when {{ loop.index }} then old_{{ loop.index }} is distinct from new_{{ loop.index }} {% endfor %}
        end
    ) as vouch_cells
{% endmacro %}


{# The latest published rows, cut into up to 28 periods of equal size. Their differences show how
   much the model drifts in ordinary times. Without an event time, the cut is by chance. #}
{% macro _recent_cells(model) %}
    {% set identity = model.key or model.columns | map(attribute='value') | list %}
    {% set order %}
        {{ model.event_time ~ ' desc nulls last' if model.has_old_event_time else vouch.surrogate_key(identity) }}
        {%- for column in model.key_columns + model.columns %},
        {{ vouch._sql('in_byte_order', vouch._as_text(column.name)) if column.kind == 'text' else column.name }}
        {%- endfor %}
    {% endset %}
    select {{ vouch.literal(model.relation) }} as relation, column_name, period, {{ vouch._cell(model.columns, 'old') }}
    from (
        select
            {% for column in model.columns %}{{ column.name }} as old_{{ loop.index }}, {% endfor %}
            floor((row_number() over (order by {{ order }}) - 1) * least(28, ceil(count(*) over () / 30e0)) / count(*) over ())
                as period
        from (select * from {{ model.old }} as vouch_model order by {{ order }} limit 8400) as vouch_latest
    ) as vouch_periods
    cross join {{ vouch._column_names(model.columns) }}
{% endmacro %}


{# For each day and column of one version: how many values it has, and their sum and range. #}
{% macro _daily_totals(model, side, columns) %}
    {% set day = 'cast(' ~ model.event_time ~ ' as date)' if model.has_old_event_time else 'cast(null as date)' %}
    {% set measures = {
        'total': 'sum(cast({0} as decimal(38, 6)))', 'weight': 'sum(abs({1}))', 'largest': 'max(abs({1}))',
    } %}
    {% set numbers = columns | selectattr('kind', 'eq', 'number') | list %}
    select
        {{ vouch.literal(model.relation) }} as relation,
        '{{ side }}' as side,
        event_day,
        column_name,
        case column_position when 0 then row_count {% for _ in columns %}when {{ loop.index }} then present_{{ loop.index }} {% endfor %}end as present
        {%- for name in measures %},
        case column_position when 0 then cast(null as {{ 'decimal(38, 6)' if name == 'total' else vouch._type('double') }})
            {% for column in columns %}{% if column in numbers and (column.is_money or name == 'largest') %}when {{ loop.index }} then {{ name }}_{{ loop.index }} {% endif %}{% endfor %}
        end as {{ name }}
        {%- endfor %}
    from (
        select
            {{ day }} as event_day,
            count(*) as row_count
            {%- for column in columns %}
                {%- set position, value = loop.index, vouch._if_finite(column, column.name) %},
                count({{ column.name }}) as present_{{ position }}
                {%- for name, sql in measures.items() if column in numbers and (column.is_money or name == 'largest') %},
                {{ sql.format(value, vouch._as_double(value)) }} as {{ name }}_{{ position }}
                {%- endfor %}
            {%- endfor %}
        from {{ model[side] }} as vouch_model
        group by 1
    ) as vouch_days
    cross join {{ vouch._column_names(columns) }}
{% endmacro %}


{% macro _column_names(columns) %}
    (
        values (0, '') {% for column in columns %}, ({{ loop.index }}, {{ vouch.literal(column.column_name) }}){% endfor %}
    ) as vouch_names (column_position, column_name)
{% endmacro %}


{# <side>_value and <side>_number, taken from <side>_1, <side>_2 and so on by column_position. #}
{% macro _cell(columns, side) %}
    {% set event = columns | selectattr('is_event_time') | first | default(none) %}
    case column_position
        when 0 then ''
        {% for column in columns %}
        when {{ loop.index }} then {{ vouch._cell_text(column, side ~ '_' ~ loop.index) }}
        {% endfor %}
    end as {{ side }}_value,
    case column_position
        when 0 then {{ vouch._as_double('null') }}
        {% for column in columns %}
            {% set value = side ~ '_' ~ loop.index %}
            {% if column.kind == 'number' %}
        when {{ loop.index }} then {{ vouch._as_double(vouch._if_finite(column, value)) }}
            {% elif column.kind == 'time' and event and not column.is_event_time %}
        when {{ loop.index }} then {{ vouch._sql(
            'minutes_between', vouch._as_time(event, side ~ '_' ~ (columns.index(event) + 1)), vouch._as_time(column, value)
        ) }} / 1440
            {% endif %}
        {% endfor %}
    end as {{ side }}_number
{% endmacro %}


{% macro _cell_text(column, value) %}
    {% do return(vouch._sql('float_as_text', value) if column.is_float else vouch._as_text(value)) %}
{% endmacro %}


{# PostgreSQL's numeric holds NaN too. On every engine NaN is larger than any number. #}
{% macro _if_finite(column, value) -%}
    {%- if column.is_float or column.type.startswith('numeric') -%}
        case when abs({{ value }}) < 1e30 then {{ value }} end
    {%- else -%}
        {{ value }}
    {%- endif -%}
{%- endmacro %}


{% macro _no_time() -%}
    cast(null as {{ vouch._type('timestamp') }})
{%- endmacro %}
