{# Another mix among the new values: of NULLs, zeros, negatives and whole amounts, of each value of a
   column that has few, or one value that has taken over a column that has many.

   A share is measured as an angle, 2 asin(sqrt(share)), whose sampling error is 1 / sqrt(n) whatever
   the share. Real data drifts more than that, so the spread of the published periods is added. #}
{% macro _other_shares() %}
    {#- A number that is set later in a row's life is 0 in any share of the new rows. #}
    {% set awaits_amount = "judged.is_moving and profiles.change = 'added'" %}
    with vouch_lists as (
        select usual.relation, usual.column_name
        from vouch_usual as usual
        inner join vouch_columns as judged on usual.relation = judged.relation and usual.column_name = judged.column_name
        where usual.distinct_values <= least(30, usual.present / 5e0) and judged.kind <> 'time' and not judged.is_money
    ),

    -- A column that is filled later in a row's life is empty in any share of the new rows.
    vouch_filling as (
        select profiles.relation, profiles.column_name
        from vouch_profiles as profiles
        inner join vouch_columns as judged on profiles.relation = judged.relation and profiles.column_name = judged.column_name
        inner join vouch_usual as usual on profiles.relation = usual.relation and profiles.column_name = usual.column_name
        where profiles.change = 'filled' and (judged.kind = 'time' or profiles.row_count >= 10)
            or profiles.part = '0' and 1e0 * profiles.present / profiles.row_count < 1e0 * usual.present / usual.row_count - 0.1
    ),

    vouch_listed as (
        select distinct counts.relation, counts.column_name, counts.value
        from vouch_counts as counts
        inner join vouch_lists as lists on counts.relation = lists.relation and counts.column_name = lists.column_name
        where counts.value is not null and counts.value_rows >= 3
    ),

    vouch_shares as (
        select
            profiles.relation,
            profiles.column_name,
            profiles.part,
            profiles.is_new,
            'list' as family,
            'is ' || listed.value as trait,
            'is ' || listed.value as words,
            coalesce(counts.value_rows, 0) as matching,
            profiles.present as out_of
        from vouch_profiles as profiles
        inner join vouch_listed as listed on profiles.relation = listed.relation and profiles.column_name = listed.column_name
        left join vouch_counts as counts
            on profiles.relation = counts.relation and profiles.column_name = counts.column_name
                and profiles.part = counts.part and listed.value = counts.value
        union all
        select
            profiles.relation,
            profiles.column_name,
            profiles.part,
            profiles.is_new,
            traits.trait,
            traits.trait,
            case traits.trait when 'one value' then 'is one value, ' || commonest || ',' else 'is ' || traits.trait end,
            case traits.trait
                when 'empty' then row_count - present when 'zero' then zeros when 'negative' then negatives
                when 'a whole amount' then wholes else commonest_rows
            end,
            case traits.trait when 'empty' then row_count else present end
        from vouch_profiles as profiles
        inner join vouch_columns as judged on profiles.relation = judged.relation and profiles.column_name = judged.column_name
        cross join (values ('empty'), ('zero'), ('negative'), ('a whole amount'), ('one value')) as traits (trait)
        where case traits.trait
            when 'empty' then profiles.change <> 'filled' and not exists (
                select 1 from vouch_filling as filling
                where profiles.relation = filling.relation and profiles.column_name = filling.column_name
            )
            when 'one value' then judged.kind <> 'time' and not ({{ awaits_amount }} and profiles.zeros = profiles.commonest_rows)
            when 'a whole amount' then judged.is_money and profiles.distinct_values > 30
            when 'zero' then judged.kind = 'number' and not ({{ awaits_amount }})
            else judged.kind <> 'text'
        end
    ),

    vouch_angles as (
        select *, 2 * asin(sqrt(1e0 * matching / out_of)) as angle from vouch_shares where out_of > 0
    ),

    vouch_periods as (
        select
            relation,
            column_name,
            trait,
            avg(angle) as mean_angle,
            min(angle) as lowest_angle,
            max(angle) as highest_angle,
            coalesce(stddev_samp(angle), 0) as own_drift,
            max(coalesce(stddev_samp(angle), 0)) over (partition by relation, column_name, family) as column_drift,
            sum(matching) > 0 and avg(case when cast(part as integer) >= 7 then angle end) >= avg(angle) as is_for_old_rows,
            sum(matching) as matching,
            sum(out_of) as out_of
        from vouch_angles
        where not is_new
        group by relation, column_name, family, trait
    ),

    vouch_distances as (
        select
            fresh.*,
            judged.unlike,
            1e0 * periods.matching / periods.out_of as usual_share,
            greatest(fresh.angle - periods.highest_angle, periods.lowest_angle - fresh.angle) as beyond_periods,
            abs(fresh.angle - periods.mean_angle) / sqrt(
                power(case when judged.is_moving then periods.own_drift else periods.column_drift end, 2)
                + 1e0 / fresh.out_of + 1e0 / periods.out_of
            ) as deviations
        from vouch_angles as fresh
        inner join vouch_columns as judged on fresh.relation = judged.relation and fresh.column_name = judged.column_name
        inner join vouch_periods as periods
            on fresh.relation = periods.relation and fresh.column_name = periods.column_name and fresh.trait = periods.trait
        where fresh.is_new and (fresh.family <> 'one value' or fresh.matching > fresh.out_of / 2e0 and fresh.angle > periods.mean_angle)
            -- Young rows pass through values that others have long left, in any mix. Only a rush to a
            -- value that old rows end at says something.
            and (not judged.is_moving or fresh.family <> 'list' or periods.is_for_old_rows and fresh.angle > periods.mean_angle)
    )

    select
        relation,
        column_name,
        part,
        deviations + case family when 'list' then 1e-3 * angle else 0 end as plainness,
        words || ' in ' || {{ vouch._percent('matching / out_of') }} || ' of them; published rows have '
            || {{ vouch._percent('usual_share') }} as finding
    from vouch_distances
    where deviations > 5.5 * unlike and beyond_periods > 0.4 * unlike
{% endmacro %}
