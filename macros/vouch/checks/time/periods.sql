{# What the checks on calendar periods share. #}

{# The start of the period that holds a time, as SQL, and the interval that a period lasts. A period is
   finished when the clock has passed its end or, with `finished_by: data`, when a row has. #}
{% macro _period(kind, column_name, period, timezone, finished_by='clock') %}
    {% do vouch._expect_one_of(kind, 'finished_by', finished_by, ['clock', 'data']) %}
    {% do vouch._expect_text(kind, 'column_name', column_name) %}
    {% do vouch._expect_one_of(kind, 'period', period, ['hour', 'day', 'week', 'month', 'quarter', 'year']) %}
    {% set zone = vouch._zone(kind, timezone) %}
    {% set time = vouch._wall_time(vouch._utc(vouch._column(column_name), zone), zone) %}
    {% do return({
        'time': time,
        'now': vouch._wall_time(vouch.now(), zone),
        'start': vouch._sql('truncate', time, period),
        'length': "interval '" ~ vouch._length_of(period) ~ "'",
        'name': period,
        'finished_by': finished_by,
        'label': 'cast(' ~ ('vouch_start' if period == 'hour' else 'cast(vouch_start as date)') ~ ' as string)',
    }) %}
{% endmacro %}


{# A row for each group and each period from the table's first to its last, empty periods too, with
   vouch_rows and vouch_value. Future times are left out, so that one cannot stretch the calendar. #}
{% macro _series(relation, period, value, options, first=none, last=none) %}
    {% set groups = vouch._groups(options) %}
    with vouch_found as (
        select {{ groups.identity }} as vouch_group, {{ period.start }} as vouch_start, count(*) as vouch_rows, {{ value }} as vouch_value,
            min({{ period.time }}) as vouch_first_time
        from {{ vouch._table(relation, 'vouch_input', period.time ~ ' <= ' ~ period.now) }}
        group by {{ (groups.columns + [period.start]) | join(', ') }}
    ),

    vouch_calendar as (
        select {{ vouch.each_period('vouch_first', 'vouch_last', period.name) }} as vouch_start
        from (
            select {{ first or 'min(vouch_start)' }} as vouch_first, {{ last or 'max(vouch_start)' }} as vouch_last, count(*) as vouch_periods
            from vouch_found
        ) as vouch_span
    )

    select
        vouch_group,
        vouch_start,
        {{ "vouch_group.label || ': ' ||" if groups.columns }} {{ period.label }} as row_key,
        vouch_start + {{ period.length }} <= {{ period.now if period.finished_by == 'clock' else '(select max(vouch_start) from vouch_found)' }}
            as vouch_is_finished,
        {% if period.finished_by == 'data' %}
        {#- An export that starts past the first tenth of a period has only a part of it. #}
        10 * {{ vouch._sql('minutes_between', 'vouch_start', '(select min(vouch_first_time) from vouch_found)') }}
            > {{ vouch._sql('minutes_between', 'vouch_start', '(vouch_start + ' ~ period.length ~ ')') }}
        {% else %}false{% endif %} as vouch_is_partial,
        coalesce(vouch_rows, 0) as vouch_rows,
        case when vouch_rows is null then 0 else vouch_value end as vouch_value
    from vouch_calendar
    cross join (
        select distinct vouch_group from vouch_found
        union
        select {{ vouch._groups({}).identity }} where not exists (select 1 from vouch_found)
    ) as vouch_groups
    left join vouch_found using (vouch_group, vouch_start)
{% endmacro %}


{# Appended to a judged query: one more verdict when some rows have no time to place them by. #}
{% macro _and_undated_rows(relation, period, options) %}
    {% if not options.get('allow_null') %}
        union all
        select 'rows with no time', cast(count(*) as string), '0', null, false
        from {{ vouch._table(relation, 'vouch_input', period.time ~ ' is null') }}
        having count(*) > 0
    {% endif %}
{% endmacro %}
