{# Did time move on?

   A model's lag is the time from its newest event to its load. It may grow past its best published
   lag by a limit, which comes from the gaps between its own events: twice the longest where they
   come round the clock, and three times where they pause for nights or weekends. A set of past
   events has a large lag from its first delivery on, which only warns. #}

{% macro _newest_events(model) %}
    {% set until_now %}case when {{ model.event_time }} <= {{ vouch.now() }} then {{ model.event_time }} end{% endset %}
    select
        {{ vouch.literal(model.relation) }} as relation,
        {{ vouch.literal(vouch._declarations(model.node).event_time) }} as column_name,
        {{ vouch._as_double(vouch.literal(model.thresholds.standstill_hours)) }} as declared_limit,
        max({{ until_now }}) as newest_at,
        {{ 'count(*)' if vouch._declarations(model.node).money else 0 }} as rows_with_money,
        {{ 'max(' ~ model.loaded_at ~ ')' if model.loaded_at else vouch.now() }} as loaded_at,
        {% if model.has_old_event_time %}
        (select max({{ until_now }}) from {{ model.old }} as vouch_published) as published_at
        {% else %}
        {{ vouch._no_time() }} as published_at
        {% endif %}
    from {{ model.new }} as vouch_model
{% endmacro %}


{% macro _event_hours(model) %}
    select distinct {{ vouch.literal(model.relation) }} as relation, {{ vouch._sql('truncate', model.event_time, 'hour') }} as event_hour
    from {{ model.old if model.has_old_event_time else model.new }} as vouch_model
    where {{ model.event_time }} <= {{ vouch.now() }}
{% endmacro %}


{% macro _lags_of_models(newest_events, event_hours) %}
    with vouch_gaps as (
        select
            relation,
            {{ vouch._sql('minutes_between', 'lag(event_hour) over (partition by relation order by event_hour)', 'event_hour') }} / 60
                as gap_hours,
            row_number() over (partition by relation order by event_hour desc) as recency
        from ({{ event_hours }}) as vouch_hours
    ),

    vouch_ranked as (
        select
            relation,
            gap_hours,
            row_number() over (partition by relation order by gap_hours desc) as longest,
            count(*) over (partition by relation) as gap_count,
            sum(gap_hours) over (partition by relation) as span_hours
        from vouch_gaps
        where recency <= 1500 and gap_hours is not null
    ),

    -- One gap in 300 may be an outage. Two weeks show whether the business rests at weekends.
    vouch_limits as (
        select
            relation,
            greatest(gap_hours * case when gap_hours < 12 then 2 else 3 end, case when span_hours < 14 * 24 then 96 else 12 end)
                as limit_hours
        from vouch_ranked
        where longest = ceil(gap_count / 300e0) and gap_count >= 20
    ),

    vouch_best as (
        select relation, min({{ vouch._as_double('observed') }}) as lag_hours
        from vouch_history
        where row_key = 'lag in hours' and is_published and is_since_waiver
        group by relation
    )

    select
        newest.*,
        {{ vouch._sql('minutes_between', 'newest.newest_at', 'newest.loaded_at') }} / 60 as lag_hours,
        {{ vouch._sql('minutes_between', 'newest.newest_at', 'newest.published_at') }} / 60 as back_hours,
        best.lag_hours as best_lag_hours,
        coalesce(newest.declared_limit, limits.limit_hours) as limit_hours
    from ({{ newest_events }}) as newest
    left join vouch_limits as limits on newest.relation = limits.relation
    left join vouch_best as best on newest.relation = best.relation
    where newest.newest_at is not null
{% endmacro %}


{% macro _time_findings() %}
    select
        relation,
        'time_moves_on' as question,
        column_name,
        column_name as finding_key,
        'The newest `' || column_name || '` is ' || left({{ vouch._as_text('newest_at') }}, 16) || case
            when back_hours > 0 then '; published rows reach ' || left({{ vouch._as_text('published_at') }}, 16)
            else '; that is over ' || {{ vouch._duration('limit_hours') }} || ' behind what is usual at a load'
        end as finding,
        0 as digest
    from vouch_lags
    where back_hours > coalesce(limit_hours, 35 * 24) or lag_hours - best_lag_hours > limit_hours
{% endmacro %}


{# What is recorded for later builds and for the report, and the warning about old events. #}
{% macro _time_observations() %}
    select relation, 'time_moves_on' as question, 'newest event' as finding_key, {{ vouch._as_text('newest_at') }} as observed, 'pass' as status
    from vouch_lags
    union all
    select relation, 'time_moves_on', 'rows with money', {{ vouch._as_text('rows_with_money') }}, 'pass'
    from vouch_lags
    union all
    select relation, 'time_moves_on', 'lag in hours', {{ vouch._as_text('cast(greatest(lag_hours, 0) as decimal(18, 2))') }}, 'pass'
    from vouch_lags
    union all
    select
        relation,
        'time_moves_on',
        '',
        'The newest `' || column_name || '` is ' || left({{ vouch._as_text('newest_at') }}, 16) || ', '
            || {{ vouch._duration('lag_hours') }} || ' before the load.',
        'fail'
    from vouch_lags
    where lag_hours > limit_hours and coalesce(lag_hours - best_lag_hours <= limit_hours, true)
{% endmacro %}
