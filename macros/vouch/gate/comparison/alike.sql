{# Are the new rows, and the newly filled values, like the published ones?

   The new values of a column are one `part`, and each period of the published rows is another. The
   rows of a delivery that was held stay a part of their own, so later good rows cannot dilute them. #}
{% macro _likeness_steps(recent_cells) %}
    {% set parts %}
        select cells.relation, cells.column_name, true as is_new, cells.change, cells.new_value as value, cells.new_number as number, cells.digest,
            cells.change || coalesce(' until ' || {{ vouch._as_text('held.newest_at') }}, '') as part
        from vouch_cells as cells
        left join (
            select relation, newest_at, lag(newest_at) over (partition by relation order by newest_at) as previous_at
            from (
                select distinct relation, cast(observed as {{ vouch._sql('timestamp') }}) as newest_at
                from vouch_history
                where row_key = 'newest event' and is_since_publication
            ) as vouch_held
        ) as held
            on cells.relation = held.relation and cells.change = 'added'
                and cells.event_at <= held.newest_at and coalesce(cells.event_at > held.previous_at, true)
        where cells.change in ('added', 'filled')
        union all
        select relation, column_name, false, 'published', old_value, old_number, 0, {{ vouch._as_text('cast(period as integer)') }}
        from ({{ recent_cells }}) as vouch_recent
        where relation in (select relation from vouch_cells where change in ('added', 'filled'))
    {% endset %}

    {% set values %}
        select parts.*
        from ({{ parts }}) as parts
        inner join vouch_columns as judged on parts.relation = judged.relation and parts.column_name = judged.column_name
        where judged.is_judged
    {% endset %}

    {% set usual %}
        select
            relation,
            column_name,
            count(*) as row_count,
            count(value) as present,
            count(distinct value) as distinct_values,
            {{ vouch._sql('quantile', 'case when number > 0 then number end', 0.5) }} as median,
            stddev_samp(case when number > 0 then ln(number) end) as log_spread,
            count(case when number > 0 then 1 end) as positives,
            min(case when number > 0 then number end) as smallest,
            max(abs(number)) as largest
        from vouch_values
        where not is_new
        group by relation, column_name
    {% endset %}

    {% set counts %}
        select relation, column_name, part, is_new, change, value, max(number) as number, count(*) as value_rows, sum(digest) as digest
        from vouch_values
        group by relation, column_name, part, is_new, change, value
    {% endset %}

    {% set profiles %}
        select
            parts.*,
            medians.median
        from (
            select
                counts.relation,
                counts.column_name,
                part,
                is_new,
                change,
                sum(value_rows) as row_count,
                coalesce(sum(case when value is not null then value_rows end), 0) as present,
                count(value) as distinct_values,
                max(case when value is not null then value_rows end) as commonest_rows,
                {{ vouch._sql('max_by', 'value', 'case when value is null then 0 else value_rows end') }} as commonest,
                coalesce(sum(case when number = 0 then value_rows end), 0) as zeros,
                coalesce(sum(case when number < 0 then value_rows end), 0) as negatives,
                coalesce(sum(case when number > 0 then value_rows end), 0) as positives,
                coalesce(sum(case when number = floor(number) then value_rows end), 0) as wholes,
                count(case when abs(number) > 1.5 * usual.largest then 1 end) as far_above,
                count(case when number > 0 and number < usual.smallest / 2 then 1 end) as far_below,
                max(abs(number)) as largest,
                sum(digest) as digest
            from vouch_counts as counts
            inner join vouch_usual as usual on counts.relation = usual.relation and counts.column_name = usual.column_name
            group by counts.relation, counts.column_name, part, is_new, change
        ) as parts
        left join (
            select relation, column_name, part, {{ vouch._sql('quantile', 'number', 0.5) }} as median
            from vouch_values
            where number > 0
            group by relation, column_name, part
        ) as medians
            on parts.relation = medians.relation and parts.column_name = medians.column_name and parts.part = medians.part
    {% endset %}
    {% do return({'vouch_values': values, 'vouch_usual': usual, 'vouch_counts': counts, 'vouch_profiles': profiles}) %}
{% endmacro %}


{# One finding for each column and part: the plainest of what is unlike about it. #}
{% macro _unlike_findings() %}
    select
        relation,
        'new_rows_alike' as question,
        column_name,
        column_name as finding_key,
        '`' || column_name || '` of ' || {{ vouch._count('row_count') }}
            || case when change = 'filled' then ' newly filled row' else ' new row' end || case when row_count = 1 then ' ' else 's ' end
            || finding as finding,
        digest
    from (
        select
            profiles.*,
            unlike.finding,
            row_number() over (
                partition by unlike.relation, unlike.column_name, unlike.part order by unlike.plainness desc, {{ vouch._sql('in_byte_order', 'unlike.finding') }}
            ) as choice
        from (
            select * from ({{ vouch._other_scales() }}) as vouch_scales
            union all
            select * from ({{ vouch._other_shares() }}) as vouch_shares
        ) as unlike
        inner join vouch_profiles as profiles
            on unlike.relation = profiles.relation and unlike.column_name = profiles.column_name and unlike.part = profiles.part
    ) as vouch_chosen
    where choice = 1
{% endmacro %}
