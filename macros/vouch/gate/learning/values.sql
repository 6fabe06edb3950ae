{# Were published values rewritten or emptied, in a column that the model does not declare? #}

{# For each such column of a model that differs: what became of its published values, and what is usual.

   A value that only moved to another row, as it does when rows are numbered anew, was not emptied.
   Floats that agree to nine digits are the same. #}
{% macro _column_changes() %}
    with vouch_sized as (
        select
            cells.*,
            published.is_float,
            case
                when published.is_amount and sign(cells.old_number) * sign(cells.new_number) > 0
                    then (ln(abs(cells.new_number)) - ln(abs(cells.old_number))) / ln(10)
            end as powers_of_ten
        from vouch_cells as cells
        inner join vouch_published_columns as published on cells.relation = published.relation and cells.column_name = published.column_name
        where cells.change in ('rewritten', 'emptied', 'filled')
            and (published.is_float and 1e9 * abs(cells.new_number - cells.old_number) <= abs(cells.old_number)) is not true
    ),

    vouch_shifted as (
        select *, case when abs(powers_of_ten - round(powers_of_ten)) < 0.002 then abs(round(powers_of_ten)) end as shifted_digits
        from vouch_sized
    ),

    vouch_by_key as (
        select
            relation,
            column_name,
            count(case when change = 'rewritten' then 1 end) as rewritten_rows,
            count(case when change = 'emptied' then 1 end) - count(case when change = 'filled' then 1 end) as emptied_rows,
            count(case when shifted_digits >= 2 then 1 end) as hundredfold_rows,
            count(case when shifted_digits >= 1 or powers_of_ten > 1.7 then 1 end) as rescaled_rows,
            count(distinct case when shifted_digits >= 1 or powers_of_ten > 1.7 then old_number end) as rescaled_values,
            abs(sum(new_number - old_number)) as drift,
            min(case when change = 'rewritten' then {{ vouch._sql('in_byte_order', 'row_key') }} || ' (' || case
                when is_float and old_number + new_number is not null
                    then {{ vouch._amount('old_number') }} || ' is now ' || {{ vouch._amount('new_number') }}
                else left(old_value, 80) || ' is now ' || left(new_value, 80)
            end || ')' end) as example,
            sum(case when is_float then {{ vouch._sql('hash_number', 'row_key') }} else digest end) as digest
        from vouch_shifted
        group by relation, column_name
    ),

    vouch_counted as (
        select
            published.*,
            turnover.row_count,
            turnover.new_rows,
            turnover.is_keyed,
            turnover.is_published,
            turnover.unlike,
            turnover.emptied as emptied_share,
            case when published.is_amount then turnover.rewritten else turnover.moved end as rewritten_share,
            greatest(turnover.new_rows / nullif(turnover.usual_new_rows, 0), 1) as volume,
            greatest(by_key.emptied_rows, lost.fewer_values - turnover.vanished_rows, 0) as emptied_rows,
            greatest(by_key.rewritten_rows, lost.lost_values - greatest(lost.fewer_values, turnover.vanished_rows), 0) as rewritten_rows,
            by_key.hundredfold_rows,
            by_key.rescaled_rows,
            by_key.rescaled_values,
            by_key.drift,
            by_key.example,
            coalesce(by_key.digest, lost.digest, 0) as digest
        from vouch_published_columns as published
        inner join vouch_turnover as turnover on published.relation = turnover.relation
        left join vouch_by_key as by_key on published.relation = by_key.relation and published.column_name = by_key.column_name
        left join vouch_lost_values as lost on published.relation = lost.relation and published.column_name = lost.column_name
    )

    select
        counted.*,
        coalesce(rewrites.is_learned, false) and not counted.is_clocked as is_learned,
        coalesce(rewrites.has_seen_a_night, false) as has_seen_a_night,
        coalesce(not rewrites.has_seen_a_night and rewrites.last_seen_on < cast({{ vouch.now() }} as date), false) as is_first_night,
        coalesce(rewrites.usual, 0) as usual_rewritten_rows,
        coalesce(rewrites.usual_share, 0) as usual_share,
        coalesce(empties.usual, 0) as usual_emptied_rows
    from vouch_counted as counted
    left join vouch_lessons as rewrites on counted.relation = rewrites.relation and 'rewritten ' || counted.column_name = rewrites.row_key
    left join vouch_lessons as empties on counted.relation = empties.relation and 'emptied ' || counted.column_name = empties.row_key
{% endmacro %}


{# Any column may change in five times as many rows as it ever has, and in more when more rows are new.

   Beyond that, one that has stood still has the model's thresholds. One that moves must change in most
   rows, and its amounts must not merely change places. A flag is taken to move, and so is everything on
   the first night, which builds within one day say nothing about.

   A total can double in an ordinary week. So until a column is learned, its amounts are held only if
   their decimal point shifts, or most grow fiftyfold. #}
{% macro _learned_value_findings() %}
    with vouch_sorted as (
        select *, usual_share >= 0.01 or is_flag or is_first_night as is_moving
        from vouch_changes
    ),

    vouch_judged as (
        select
            *,
            case
                when (emptied_rows > 5 or emptied_rows = present and present >= 3) and emptied_rows > 5 * volume * usual_emptied_rows and case
                    when is_learned and not is_moving then emptied_rows > emptied_share * present
                    when present = row_count and not is_clocked then emptied_rows > 10 * emptied_share * present
                    when present >= 0.9 * row_count then emptied_rows > greatest(0.5, emptied_share) * present
                    else emptied_rows = present and present >= 20 and emptied_share < 1
                end then 'emptied'

                when rescaled_values >= 3 and rescaled_rows > greatest(0.5, rewritten_share) * nonzero
                    or hundredfold_rows >= 2 and hundredfold_rows > greatest(0.05, rewritten_share) * nonzero
                    then 'rescaled'

                when is_learned and rewritten_rows > 5 and rewritten_rows > 5 * volume * usual_rewritten_rows and case
                    when not is_moving then rewritten_rows > rewritten_share * present
                    when kind = 'time' or usual_share >= 0.5 then false
                    else rewritten_rows > greatest(0.5, rewritten_share) * present and coalesce(drift > 0.1 * weight, true)
                end then 'rewritten'
            end as loss
        from vouch_sorted
    )

    select
        relation,
        'values_kept' as question,
        column_name,
        column_name || ' ' || loss as finding_key,
        '`' || column_name || '` ' || case loss when 'rescaled' then 'changed its scale' else 'was ' || loss end
            || ' in ' || case when is_keyed then '' else 'at least ' end
            || {{ vouch._count("case loss when 'emptied' then emptied_rows when 'rescaled' then rescaled_rows else rewritten_rows end") }}
            || ' of ' || {{ vouch._count('present') }} || ' published rows'
            || coalesce(case when is_published and loss <> 'emptied' then ', such as ' || example end, '') as finding,
        digest
    from vouch_judged
    where loss is not null
{% endmacro %}
