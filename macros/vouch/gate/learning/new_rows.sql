{# Are the new rows like the published ones, in a column that the model does not declare?

   With no event time there are no periods to show how the mix of values drifts, and ids and running
   totals only grow. So only another scale, and values that are missing, are judged. #}

{# For each such column: how many of its new values are far from the typical one, which is the geometric
   mean. Far is two standard deviations, and at least a factor that depends on what is known: a column
   that moves has rows that are still growing. The rows of a build that was held stay the measure, so
   later good rows cannot dilute them. #}
{% macro _new_values() %}
    with vouch_bounds as (
        select
            *,
            log_mean + greatest(2 * log_spread, ln(greatest(unlike, 0.01) * case when not is_still then 50 when is_learned then 8 else 20 end))
                as log_high,
            case when is_still or not is_keyed and rewritten_rows > present / 2
                then log_mean - greatest(2 * log_spread, ln(greatest(unlike, 0.01) * 50)) end as log_low
        from (select *, rewritten_rows + usual_rewritten_rows <= new_rows / 10e0 as is_still from vouch_changes) as changes
    ),

    vouch_counted as (
        select
            cells.relation,
            cells.column_name,
            count(*) as added_rows,
            count(*) - count(cells.new_value) as empty_rows,
            count(case when cells.new_number > 0 then 1 end) as positive_rows,
            count(case when cells.new_number <= 0 then 1 end) as other_rows,
            count(case when cells.new_log > bounds.log_high then 1 end) as high_rows,
            count(case when cells.new_log < bounds.log_low then 1 end) as low_rows,
            count(case when cells.new_number > 10 * bounds.unlike * bounds.largest then 1 end) as far_rows,
            sum(case when bounds.is_float then 0 else cells.digest end) as digest
        from (select *, case when new_number > 0 then ln(new_number) end as new_log from vouch_cells where change = 'added') as cells
        inner join vouch_bounds as bounds on cells.relation = bounds.relation and cells.column_name = bounds.column_name
        group by cells.relation, cells.column_name
    ),

    vouch_held as (
        select relation, row_key, min({{ vouch._as_double('observed') }}) as added_rows
        from vouch_history
        where is_since_publication and question = 'new_rows_alike' and row_key like 'unlike %'
        group by relation, row_key
    )

    select
        counted.*,
        least(counted.added_rows, held.added_rows) as judged_rows,
        coalesce(empties.usual, 0) as usual_empty_share,
        bounds.is_still,
        bounds.log_high,
        bounds.log_low
    from vouch_counted as counted
    inner join vouch_bounds as bounds on counted.relation = bounds.relation and counted.column_name = bounds.column_name
    left join vouch_held as held on counted.relation = held.relation and 'unlike ' || counted.column_name = held.row_key
    left join vouch_lessons as empties on counted.relation = empties.relation and 'empty ' || counted.column_name = empties.row_key
{% endmacro %}


{# A running total grows with its model, so high values say nothing once that has more than trebled. #}
{% macro _learned_new_row_findings() %}
    with vouch_judged as (
        select
            fresh.relation,
            fresh.column_name,
            fresh.added_rows,
            fresh.digest,
            case
                when empty_rows >= greatest(5, 0.9 * judged_rows) and not is_clocked
                    and (present = row_count or is_learned and present > row_count / 2 and usual_empty_share <= 0.05)
                    then 'is empty in ' || {{ vouch._count('empty_rows') }} || ' of them; published rows have '
                        || {{ vouch._percent('(row_count - present) / row_count') }}
                when coalesce(positives, 0) < 10 then null
                when other_rows >= greatest(5, 0.9 * judged_rows) and is_learned and is_still and positives = present
                    then 'is zero or negative in ' || {{ vouch._count('other_rows') }} || ' of them; no published row is'
                when low_rows >= greatest(5, 0.5 * least(judged_rows, positive_rows))
                    then 'is below ' || {{ vouch._amount('exp(log_low)') }} || ' in ' || {{ vouch._count('low_rows') }}
                        || ' of them; a typical published row has ' || {{ vouch._amount('exp(log_mean)') }}
                when new_rows > 3 * row_count then null
                when high_rows >= greatest(5, 0.5 * least(judged_rows, positive_rows))
                    then 'is above ' || {{ vouch._amount('exp(log_high)') }} || ' in ' || {{ vouch._count('high_rows') }}
                        || ' of them; a typical published row has ' || {{ vouch._amount('exp(log_mean)') }}
                when far_rows >= 5 and is_still and positives >= 30
                    then 'has ' || {{ vouch._count('far_rows') }} || ' values far above the rest; no published row is above '
                        || {{ vouch._amount('largest') }}
            end as finding
        from vouch_new_values as fresh
        inner join vouch_changes as changes on fresh.relation = changes.relation and fresh.column_name = changes.column_name
    )

    select
        relation,
        'new_rows_alike' as question,
        column_name,
        column_name as finding_key,
        '`' || column_name || '` of ' || {{ vouch._count('added_rows') }} || ' new rows ' || finding as finding,
        digest
    from vouch_judged
    where finding is not null
{% endmacro %}
