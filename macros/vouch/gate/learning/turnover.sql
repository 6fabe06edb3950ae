{# Rows leave some models in every build: a rolling window, a list of open orders, a top ten. #}

{# For one time column: the published rows that are older than every row now, and how far each end of
   its range has moved. It is read only if rows are gone. #}
{% macro _window_of(model, column) %}
    {% set time = vouch._as_time(column) %}
    {% set has_lost_rows %}
        exists (select 1 from vouch_row_changes where relation = {{ vouch.literal(model.relation) }} and removed_rows > 0)
    {% endset %}
    select
        {{ vouch.literal(model.relation) }} as relation,
        count(case when happened_at < first_at then 1 end) as expired_rows,
        {{ vouch._sql('minutes_between', 'min(happened_at)', 'min(first_at)') }} / 1440 as start_moved_days,
        {{ vouch._sql('minutes_between', 'max(happened_at)', 'max(last_at)') }} / 1440 as end_moved_days,
        min(first_at) <= max(happened_at) as does_overlap
    from (select {{ time }} as happened_at from {{ model.old }} as vouch_model where {{ has_lost_rows }}) as vouch_published
    cross join (
        select min({{ time }}) as first_at, max({{ time }}) as last_at from {{ model.new }} as vouch_model where {{ has_lost_rows }}
    ) as vouch_range
{% endmacro %}


{# For each model that differs: its rows that are new and that vanished, and any excuse for those.

   Without a key, a changed row is also one gone and one new. The rows that are surely gone are those
   by which the model shrank, or those missing from every column that told the published rows apart.

   A window's start moves about as far as its end. Once a model is known to keep its rows, only its SQL
   can say that it is a window which has just filled. Nothing excuses a fall to under a third. #}
{% macro _turnover(windows) %}
    with vouch_known as (
        select
            models.*,
            coalesce(added.is_learned, false) as is_learned,
            added.usual as usual_new_rows,
            coalesce(vanished.usual, 0) as usual_vanished_rows,
            coalesce(expired.usual > 0, false) as has_expired_before
        from vouch_row_changes as models
        left join vouch_lessons as added on models.relation = added.relation and added.row_key = 'new rows'
        left join vouch_lessons as vanished on models.relation = vanished.relation and vanished.row_key = 'vanished'
        left join vouch_lessons as expired on models.relation = expired.relation and expired.row_key = 'expired'
    ),

    vouch_expired as (
        select windows.relation, max(windows.expired_rows) as expired_rows
        from ({{ vouch._all_of(windows) if windows else vouch._rows([], {
            'relation': 'string', 'expired_rows': 'bigint', 'start_moved_days': 'double', 'end_moved_days': 'double', 'does_overlap': 'boolean',
        }) }}) as windows
        inner join vouch_known as models on windows.relation = models.relation
        where windows.expired_rows <= models.removed_rows and case
            when models.has_window then windows.end_moved_days >= 0 and windows.start_moved_days <= 2 * windows.end_moved_days + 35
            when models.is_learned and not models.has_expired_before then false
            else windows.does_overlap and windows.end_moved_days > 0 and windows.start_moved_days <= 2 * windows.end_moved_days + 3
        end
        group by windows.relation
    ),

    vouch_missing as (
        select published.relation, min(lost.lost_values) as missing_rows
        from vouch_published_columns as published
        inner join vouch_row_changes as models on published.relation = models.relation
        inner join vouch_lost_values as lost on published.relation = lost.relation and published.column_name = lost.column_name
        where published.distinct_values = models.row_count and lost.lost_values < models.row_count
        group by published.relation
    ),

    vouch_counted as (
        select
            models.*,
            coalesce(expired.expired_rows, 0) as expired_rows,
            case
                when models.is_keyed then models.removed_rows
                else greatest(models.removed_rows - models.added_rows, missing.missing_rows, expired.expired_rows, 0)
            end as vanished_rows
        from vouch_known as models
        left join vouch_expired as expired on models.relation = expired.relation
        left join vouch_missing as missing on models.relation = missing.relation
    )

    select
        *,
        added_rows - removed_rows + vanished_rows as new_rows,
        {{ vouch._is_many('vanished_rows', 'row_count', 'vanished') }} or vanished_rows = row_count as is_many,
        case
            when is_loss_declared or 3 * (row_count + added_rows - removed_rows) < row_count then null
            when expired_rows > 0 and not {{ vouch._is_many('vanished_rows - expired_rows', 'row_count', 'vanished') }} then 'expired'
            when vanished_rows - expired_rows <= 5 * usual_vanished_rows then 'usual'
            when not is_learned and (has_filter or row_count <= 25) and 2 * (removed_rows - added_rows) <= vanished_rows then 'replaced'
        end as excuse
    from vouch_counted
{% endmacro %}


{# The findings of kept.sql, without the vanished rows that have an excuse or are judged below. #}
{% macro _but_for_turnover(findings) %}
    select *
    from ({{ findings }}) as vouch_lost
    where question <> 'rows_kept' or relation not in (
        select relation from vouch_turnover where not is_keyed or is_many and excuse is not null or excuse = 'expired'
    )
{% endmacro %}


{% macro _keyless_loss_findings() %}
    select
        relation,
        'rows_kept' as question,
        '' as column_name,
        'vanished rows' as finding_key,
        'At least ' || {{ vouch._count('vanished_rows') }} || ' of ' || {{ vouch._count('row_count') }} || ' published rows are gone' as finding,
        0 as digest
    from vouch_turnover
    where not is_keyed and is_many and excuse is null
{% endmacro %}
