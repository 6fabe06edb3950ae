{# A business calendar, or none without its arguments: the working days of the week, less holidays. #}
{% macro _calendar(kind, working_days, holidays, holiday_column) %}
    {% do vouch._expect(holidays or not holiday_column, kind, '`holiday_column` goes with `holidays`.') %}
    {% if working_days is none and not holidays %}
        {% do return(none) %}
    {% endif %}
    {% set week = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] %}
    {% set numbers = [] %}
    {% for given in (vouch._names(kind, 'working_days', working_days) if working_days is not none else []) %}
        {% for day in week if given | lower in [day, day[:3]] %}
            {% do numbers.append(week.index(day) + 1) %}
        {% else %}
            {% do vouch._expect(false, kind, '`working_days` must name days, as in [mon, tue, wed, thu, fri], and not ' ~ given ~ '.') %}
        {% endfor %}
    {% endfor %}

    {% set types = vouch._types_of(holidays) if holidays else {} %}
    {% set dates = types.items() | selectattr(1, 'eq', 'date') | map(attribute=0) | list %}
    {% set only_date = dates[0] if dates | length == 1 else types | first if types | length == 1 else none %}
    {% do vouch._expect(holiday_column or only_date or not types, kind, 'give `holiday_column`, the column of `holidays` that has the dates.') %}
    {% do return({
        'weekdays': numbers | unique | sort,
        'holidays': holidays,
        'holiday': vouch._parent_value(holiday_column, types) if holiday_column else only_date or 'parent.holiday_date',
    }) %}
{% endmacro %}


{# Whether a wall time falls on a working day. #}
{% macro _is_working_day(time, calendar) %}
    {% set conditions = [] %}
    {% if calendar.weekdays %}
        {% do conditions.append(vouch._sql('weekday', time) ~ ' in (' ~ calendar.weekdays | join(', ') ~ ')') %}
    {% endif %}
    {% if calendar.holidays %}
        {% set is_no_holiday %}
            not exists (
                select 1
                from {{ vouch._table(calendar.holidays, 'parent') }}
                where cast({{ calendar.holiday }} as date) = cast({{ time }} as date)
            )
        {% endset %}
        {% do conditions.append(is_no_holiday | trim) %}
    {% endif %}
    {% do return(vouch._and(conditions)) %}
{% endmacro %}
