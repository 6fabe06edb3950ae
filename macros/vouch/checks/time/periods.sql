{# What the checks on calendar periods share. #}

{# A period is finished when the clock has passed its end or, with `finished_by: data`, when a row has.

   Days and longer periods are counted in wall time. Hours are counted in UTC, since a change of the
   clocks skips one wall hour and repeats another. `time`, `start` and `now` are in those terms. #}
{% macro _period(kind, column_name, types, period, timezone, finished_by='clock', calendar=none) %}
    {% do vouch._expect_one_of(kind, 'finished_by', finished_by, ['clock', 'data']) %}
    {% do vouch._expect_text(kind, 'column_name', column_name) %}
    {% do vouch._expect_one_of(kind, 'period', period, ['hour', 'day', 'week', 'month', 'quarter', 'year']) %}
    {% do vouch._expect(not calendar or period in ['hour', 'day'], kind, '`working_days` and `holidays` go with a period of an hour or a day.') %}
    {% set column, zone = vouch._value(column_name, types), vouch._zone(kind, timezone) %}
    {% set is_in_utc = zone and period == 'hour' %}
    {% set is_zoneless = types.get(column) in ['date', 'timestamp'] %}
    {% set utc = vouch._utc(column, zone, types) %}
    {% do return({
        'name': period,
        'zone': zone,
        'is_in_utc': is_in_utc,
        'time': utc if is_in_utc else vouch._utc(column, none, types) if is_zoneless else vouch._wall_time(utc, zone),
        'now': vouch.now() if is_in_utc else vouch._wall_time(vouch.now(), zone),
        'wall_start': vouch._wall_time('period_start', zone) if is_in_utc else 'period_start',
        'is_zoneless': 'true' if is_zoneless else 'false' if types.get(column) == 'instant' else 'not (' ~ vouch._sql('has_zone', column) ~ ')',
        'length': "interval '" ~ vouch._length_of(period) ~ "'",
        'finished_by': finished_by,
        'calendar': calendar,
    }) %}
{% endmacro %}


{# The start of the period that holds a time. A zone's hours may start half past UTC's. #}
{% macro _start_of(time, period) %}
    {% if not period.is_in_utc %}
        {% do return(vouch._sql('truncate', time, period.name)) %}
    {% endif %}
    {% set wall = vouch._wall_time(time, period.zone) %}
    {% set start %}({{ time }} - ({{ wall }} - {{ vouch._sql('truncate', wall, 'hour') }})){% endset %}
    {% do return(start) %}
{% endmacro %}


{# CTEs that end with `series`: a row for each group and each period from the table's first to its last,
   empty periods too, with period_rows and period_value. Future times are left out, so that one cannot
   stretch the calendar. Rows that no period can hold are in `found`, with no period_start.

   Times without a zone cannot tell the two hours apart that the clocks repeat. Those two share
   their rows, and their value `is_blurred`. #}
{% macro _series(relation, period, expression, groups, allow_null=true, first=none, last=none) %}
    {% set is_finite = vouch._sql('is_finite_time', 'vouch_time') %}
    {% set start %}case when {{ is_finite }} then {{ vouch._start_of('vouch_time', period) }} end{% endset %}
    {% set same_wall_hour = vouch._over(groups.names + ['wall_start']) %}
    {% set steps %}
        timed as (
            select
                *,
                {{ period.time }} as vouch_time
            from {{ relation }}
        ),

        found as (
            select
                {{ groups.select }}
                {{ start }} as period_start,
                {% if expression %}
                {{ vouch._enclosed(expression) }} as period_value,
                {% endif %}
                {% if period.finished_by == 'data' %}
                min(vouch_time) as first_time,
                {% endif %}
                {% if period.is_in_utc %}
                bool_or({{ period.is_zoneless }}) as is_zoneless,
                {% endif %}
                count(*) as period_rows
            from timed
            where vouch_time <= {{ period.now }} or not {{ is_finite }}{{ ' or vouch_time is null' if not allow_null }}
            group by {{ (groups.columns + [start]) | join(', ') }}
        ),

        span as (
            select
                {{ first or 'min(period_start)' }} as first_start,
                {{ last or 'max(period_start)' }} as last_start,
                {% if period.finished_by == 'data' %}
                min(first_time) as first_time,
                {% endif %}
                max(period_start) as newest_start
            from found
            where period_start is not null
        ),

        calendar as (
            select {{ vouch.each_period('first_start', 'last_start', period.name) }} as period_start
            from span
        ),

        {% if groups.columns %}
        all_groups as (
            select distinct {{ groups.names | join(', ') }}
            from found
            where period_start is not null
        ),

        {% endif %}
        filled as (
            select
                {% for name in groups.names %}
                all_groups.{{ name }},
                {% endfor %}
                calendar.period_start,
                {{ period.wall_start.replace('period_start', 'calendar.period_start') }} as wall_start,
                {% if expression %}
                case when period_rows is null then 0 else period_value end as period_value,
                {% endif %}
                {{ 'is_zoneless,' if period.is_in_utc }}
                coalesce(period_rows, 0) as period_rows
            from calendar
            {{ 'left join all_groups on true' if groups.columns }}
            left join found on found.period_start = calendar.period_start
                {% for name in groups.names %}
                and {{ vouch._same(['found.' ~ name], ['all_groups.' ~ name]) }}
                {% endfor %}
        ),

        {% if period.is_in_utc %}
        repeats as (
            select
                *,
                period_start > min(period_start) {{ same_wall_hour }} as is_repeat,
                count(*) {{ same_wall_hour }} > 1 and count(case when is_zoneless then 1 end) {{ same_wall_hour }} > 0 as is_blurred,
                sum(period_rows) {{ same_wall_hour }} as shared_rows
            from filled
        ),

        {% endif %}
        series as (
            select
                {{ groups.carried }}
                period_start,
                wall_start,
                {{ groups.prefix }}{{ vouch._as_text('wall_start' if period.name == 'hour' else 'cast(wall_start as date)') }}
                {%- if period.is_in_utc %} || case when is_repeat then ', repeated' else '' end{% endif %} as row_key,
                {{ 'period_value,' if expression }}
                {% if period.is_in_utc %}
                is_blurred,
                case
                    when is_blurred then cast(floor((shared_rows + case when is_repeat then 0 else 1 end) / 2.0) as bigint)
                    else period_rows
                end as period_rows,
                {% else %}
                period_rows,
                {% endif %}
                period_start + {{ period.length }} <= {{ period.now if period.finished_by == 'clock' else '(select newest_start from span)' }} as is_finished
            from {{ 'repeats' if period.is_in_utc else 'filled' }} as periods
            {% if period.calendar %}
            where {{ vouch._is_working_day('periods.wall_start', period.calendar) }}
            {% endif %}
        )
    {% endset %}
    {% do return(steps | trim) %}
{% endmacro %}


{# Appended to `judged`: one more verdict when some rows have no time to place them by. #}
{% macro _and_undated_rows() %}
    union all
    select 'rows with no time', {{ vouch._as_text('sum(period_rows)') }}, '0', null, false
    from found
    where period_start is null
    having count(*) > 0
{% endmacro %}
