{# Did published rows vanish, and were published values rewritten or emptied?

   A change counts once it passes its threshold as a share of the column, twenty times that as a
   share of one day, or its share of the money. A few rows never count, unless their money does.
   A moving column may change while its row is young. #}
{% macro _lost_findings() %}
    with vouch_lost as (
        select
            cells.*,
            case
                when cells.change = 'removed' or cells.change = 'emptied' or not judged.is_moving then cells.change
                else 'moved'
            end as loss
        from vouch_cells as cells
        inner join vouch_columns as judged on cells.relation = judged.relation and cells.column_name = judged.column_name
        inner join vouch_spans as spans on cells.relation = spans.relation
        where case
            when cells.change = 'removed' then cells.column_name = '' or judged.is_money
            when cells.change = 'added' or not judged.is_judged then false
            when cells.change = 'emptied' then true
            when judged.is_moving then cast(cells.event_at as date) < spans.settled_before
            else cells.change = 'rewritten'
        end
    ),

    vouch_by_day as (
        select
            relation,
            column_name,
            loss,
            cast(event_at as date) as event_day,
            count(*) as lost_rows,
            sum(abs(coalesce(new_number, 0) - coalesce(old_number, 0))) as lost_money,
            max(case when abs(new_number) >= 10 * abs(old_number) or abs(old_number) >= 10 * abs(new_number)
                then abs(new_number - old_number) end) as rescaled_by,
            min({{ vouch._sql('in_byte_order', 'row_key') }} || case when loss = 'removed' then '' else
                ' (' || coalesce(old_value, 'NULL') || ' is now ' || coalesce(new_value, 'NULL') || ')' end) as example,
            sum(digest) as digest
        from vouch_lost
        group by relation, column_name, loss, cast(event_at as date)
    ),

    vouch_limits as (
        select
            by_day.*,
            days.present as rows_that_day,
            judged.is_money,
            case by_day.loss
                when 'removed' then judged.vanished when 'emptied' then judged.emptied
                when 'moved' then judged.moved else judged.rewritten
            end as threshold
        from vouch_by_day as by_day
        inner join vouch_columns as judged on by_day.relation = judged.relation and by_day.column_name = judged.column_name
        left join vouch_days as days
            on by_day.relation = days.relation and by_day.column_name = days.column_name
                and by_day.event_day = days.event_day and days.side = 'old'
    ),

    vouch_losses as (
        select
            relation,
            column_name,
            loss,
            is_money,
            threshold,
            sum(lost_rows) as lost_rows,
            sum(lost_money) as lost_money,
            max(rescaled_by) as rescaled_by,
            bool_or(lost_rows >= 10 and lost_rows > 20 * threshold * rows_that_day) as has_lost_a_day,
            {{ vouch._sql('max_by', 'example', 'coalesce(rescaled_by, 0)') }} as example,
            sum(digest) as digest
        from vouch_limits
        group by relation, column_name, loss, is_money, threshold
    ),

    vouch_weighed as (
        select
            losses.*,
            spans.is_published,
            case losses.loss when 'moved' then spans.settled_rows when 'removed' then spans.row_count else totals.present end as out_of,
            totals.weight,
            totals.weight / nullif(totals.present, 0) as mean_amount
        from vouch_losses as losses
        inner join vouch_spans as spans on losses.relation = spans.relation
        inner join vouch_totals as totals on losses.relation = totals.relation and losses.column_name = totals.column_name
    ),

    vouch_judged as (
        select
            *,
            {{ vouch._is_many('lost_rows', 'out_of', 'threshold') }} or lost_rows = out_of and loss = 'removed'
                or has_lost_a_day as is_many,
            is_money and (
                lost_money > greatest(threshold * weight * case when loss = 'removed' then 5 else 1 end, least(2 * mean_amount, weight / 4))
                or rescaled_by > 10 * mean_amount
            ) as is_costly,
            case when is_money then {{ vouch._amount('lost_money') }} || ' of `' || column_name || '`' end as money
        from vouch_weighed
    )

    select
        relation,
        'rows_kept' as question,
        '' as column_name,
        'vanished rows' as finding_key,
        {{ vouch._count('max(lost_rows)') }} || ' of ' || {{ vouch._count('max(out_of)') }} || ' published rows are gone'
            || coalesce(', with ' || {{ vouch._sql('max_by', 'money', 'lost_money') }}, '')
            || coalesce(', such as ' || nullif(min(case when is_published then example end), ''), '') as finding,
        sum(digest) as digest
    from vouch_judged
    where loss = 'removed'
    group by relation
    having bool_or(is_many or is_costly)

    union all

    select
        relation,
        'values_kept',
        column_name,
        column_name || ' ' || loss,
        '`' || column_name || '` ' || case loss when 'moved' then 'changed' else 'was ' || loss end
            || ' in ' || {{ vouch._count('lost_rows') }} || ' of ' || {{ vouch._count('out_of') }} || ' published rows'
            || case when loss = 'moved' then ' over 28 days old' else '' end
            || case when is_money then ', by ' || {{ vouch._amount('lost_money') }} || ' in all' else '' end
            || case when is_published then ', such as ' || example else '' end,
        digest
    from vouch_judged
    where loss <> 'removed' and (is_many or is_costly)
{% endmacro %}


{% macro _is_many(rows, out_of, threshold) -%}
    {{ rows }} > greatest({{ threshold }} * {{ out_of }}, least(5, greatest(1, {{ out_of }} / 4e0)))
{%- endmacro %}


{# Published rows move to a value of a moving column in far greater numbers than ever held it. #}
{% macro _surge_findings(held_values) %}
    select
        moves.relation,
        'values_kept' as question,
        moves.column_name,
        moves.column_name || ' moved to ' || moves.new_value as finding_key,
        '`' || moves.column_name || '` became ' || moves.new_value || ' in ' || {{ vouch._count('moves.moved_rows') }}
            || ' published rows; ' || {{ vouch._count('coalesce(held.held_rows, 0)') }} || ' had that value' as finding,
        moves.digest
    from (
        select relation, column_name, new_value, count(*) as moved_rows, sum(digest) as digest
        from vouch_cells
        where change = 'rewritten'
        group by relation, column_name, new_value
    ) as moves
    inner join vouch_columns as judged on moves.relation = judged.relation and moves.column_name = judged.column_name
    inner join vouch_spans as spans on moves.relation = spans.relation
    left join ({{ held_values }}) as held
        on moves.relation = held.relation and moves.column_name = held.column_name and moves.new_value = held.held_value
    where judged.is_moving and judged.kind = 'text' and spans.settled_rows > 0
        and moves.moved_rows > 20 + 30 * judged.moved * coalesce(held.held_rows, 0)
{% endmacro %}


{# A month is closed when the published data had passed its end. Where rows come late, the money that
   they bring is left out, so the month is judged by the amounts that were published. A 0 is none. #}
{% macro _closed_month_findings() %}
    select
        relation,
        'closed_months_kept' as question,
        column_name,
        column_name || ' in ' || left({{ vouch._as_text('closed_month') }}, 7) as finding_key,
        '`' || column_name || '` of ' || left({{ vouch._as_text('closed_month') }}, 7) || ' is '
            || {{ vouch._amount('new_total') }} || ' and was published as ' || {{ vouch._amount('old_total') }}
            || ', a change of ' || {{ vouch._amount('new_total - old_total') }} as finding,
        0 as digest
    from (
        select
            days.relation,
            days.column_name,
            judged.restated,
            {{ vouch._sql('truncate', 'days.event_day', 'month') }} as closed_month,
            coalesce(sum(case when days.side = 'old' then days.total end), 0) as old_total,
            coalesce(sum(case when days.side = 'new' then days.total end), 0) as new_total
        from (
            select relation, column_name, side, event_day, total, true as is_whole from vouch_days
            union all
            select relation, column_name, 'new', event_day, total, false from vouch_days where side = 'old'
            union all
            select
                relation, column_name, 'new', cast(event_at as date),
                cast(coalesce(new_number, 0) - old_number as decimal(38, 6)), false
            from vouch_cells
            where change in ('removed', 'rewritten', 'emptied') and old_number <> 0
        ) as days
        inner join vouch_columns as judged on days.relation = judged.relation and days.column_name = judged.column_name
        inner join vouch_spans as spans on days.relation = spans.relation
        where judged.is_money and (days.side = 'old' or days.is_whole <> judged.has_late_rows)
            and days.event_day < {{ vouch._sql('truncate', 'spans.last_day', 'month') }}
        group by 1, 2, 3, 4
    ) as vouch_months
    where abs(new_total - old_total) >= restated + 0.005
{% endmacro %}
