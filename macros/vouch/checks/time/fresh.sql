{# The latest time in the column, or in each group, is at most `within_minutes` before the clock.
   A future time does not count, and no rows is a failure. With a calendar, data ages only on working days. #}
{% test fresh(model, column_name=none, within_minutes=none, timezone=none, working_days=none, holidays=none, holiday_column=none) %}
    {% set options = vouch._options('fresh', kwargs, ['group_by', 'tolerance']) %}
    {% do vouch._expect_text('fresh', 'column_name', column_name) %}
    {% do vouch._expect_number('fresh', 'within_minutes', within_minutes, least=0) %}
    {% set types = vouch._types_of(model) %}
    {% set calendar = vouch._calendar('fresh', working_days, holidays, holiday_column) %}
    {% set judged = vouch._ages(
        model, vouch._value(column_name, types), types, within_minutes, vouch._zone('fresh', timezone), calendar, options
    ) %}
    {% do return(vouch._verdicts('fresh', options, judged, {
        'is_measured': not options.get('group_by'),
        'unit': 'minute',
        'limit_minutes': within_minutes,
        'columns': [column_name],
        'description': 'The latest ' ~ column_name ~ ' is at most ' ~ within_minutes ~ ' minutes old' ~ (', on working days.' if calendar else '.'),
        'remedy': 'Find out why the feed has stopped, and load a new delivery.',
    })) %}
{% endtest %}


{# A `with` clause that ends with `judged`, in which `measured` is the age in minutes. #}
{% macro _ages(relation, column, types, limit, zone, calendar, options) %}
    {% set groups, now = vouch._groups(options, types), vouch.now() %}
    {% set is_past = vouch._compares_in_time(column, '<=', now, zone, types) %}
    {% set is_in_order = types.get(column) == 'instant' or types.get(column) in ['date', 'timestamp'] and not zone %}
    {% set time = column if is_in_order else vouch._utc(column, zone, types) %}
    {% set latest %}max({{ time }}){% if groups.columns %} filter (where {{ is_past }}){% endif %}{% endset %}
    {% set age = vouch._sql('minutes_between', 'latest', now) %}
    with latest_times as (
        select
            {{ vouch._text(groups.columns, types) if groups.columns else "'all rows'" }} as row_key,
            {{ vouch._utc(latest, none, {latest: types[column]}) if is_in_order else latest }} as latest
        from {{ relation }}
        {% if groups.columns %}
        {{ groups.group_by }}
        union all
        select 'all rows', null
        where not exists (select 1 from {{ relation }})
        {% else %}
        where {{ is_past }}
        {% endif %}
    ),

    {% if calendar %}
    first_day as (
        select {{ vouch._sql('truncate', vouch._wall_time('min(latest)', zone), 'day') }} as first_day
        from latest_times
        where {{ vouch._sql('is_finite_time', 'latest') }}
    ),

    all_days as (
        select {{ vouch.each_period('first_day', vouch._wall_time(now, zone), 'day') }} as midnight
        from first_day
    ),

    days_off as (
        {% set next_midnight = "(midnight + interval '1 day')" %}
        select
            {{ vouch._utc('midnight', zone, {'midnight': 'timestamp'}) }} as starts,
            least({{ vouch._utc(next_midnight, zone, {next_midnight: 'timestamp'}) }}, {{ now }}) as ends
        from all_days
        where not (
            {{ vouch._is_working_day('all_days.midnight', calendar) }}
        )
    ),

    ages as (
        select
            row_key,
            latest,
            {{ age }}
            - coalesce(sum({{ vouch._sql('minutes_between', 'greatest(starts, latest)', 'ends') }}), 0) as age
        from latest_times
        left join days_off on ends > latest
        group by row_key, latest
    ),
    {% else %}
    ages as (
        select row_key, latest, {{ age }} as age
        from latest_times
    ),
    {% endif %}

    judged as (
        select
            row_key,
            coalesce({{ vouch._as_text('latest') }}, 'no time up to the clock') as observed,
            'at most {{ limit }} minutes old{{ ', on working days' if calendar }}' as expected,
            age as measured,
            age <= {{ limit }} as passes
        from ages
    )
{% endmacro %}
