{# New numbers on another scale: all of them, some of them, or one by far.

   The median must differ by a factor of two (five in a column of a few small counts), by more than
   a sample of that size could by chance, and by half as much again as any published period does. Repeats of one value count for little, since
   one order can have many equal lines. Times that are filled later, or only in some new rows, are
   the quick or the slow ones, so their median says nothing. #}
{% macro _other_scales() %}
    with vouch_periods as (
        select relation, column_name, min(median) as lowest_median, max(median) as highest_median
        from vouch_profiles
        where not is_new
        group by relation, column_name
    ),

    vouch_sized as (
        select
            fresh.*,
            judged.kind,
            judged.unlike,
            case when judged.kind = 'time' then ' days after the event' else '' end as unit,
            case when usual.distinct_values <= 30 and not judged.is_money then 5 else 2 end as least_factor,
            usual.median as usual_median,
            usual.smallest as usual_smallest,
            greatest(usual.largest, totals.largest) as usual_largest,
            usual.largest as recent_largest,
            usual.present as usual_rows,
            periods.lowest_median,
            periods.highest_median,
            abs(ln(fresh.median / usual.median)) as log_distance,
            6 * greatest(usual.log_spread, 0.3, 2 / sqrt(greatest(usual.positives, 1)))
                * sqrt(1e0 / greatest(least(fresh.positives, 3 * fresh.distinct_values), 1) + 1e0 / greatest(usual.positives, 1))
                as log_chance,
            judged.unlike * (2 + 10e0 * fresh.present / greatest(usual.present, 1)) as far_by_chance
        from vouch_profiles as fresh
        inner join vouch_columns as judged on fresh.relation = judged.relation and fresh.column_name = judged.column_name
        inner join vouch_usual as usual on fresh.relation = usual.relation and fresh.column_name = usual.column_name
        inner join vouch_periods as periods on fresh.relation = periods.relation and fresh.column_name = periods.column_name
        inner join vouch_totals as totals on fresh.relation = totals.relation and fresh.column_name = totals.column_name
        where fresh.is_new and usual.largest > 0
    ),

    vouch_judged as (
        select
            relation,
            column_name,
            part,
            case
                when log_distance > unlike * greatest(ln(least_factor), log_chance)
                    and (median > 1.5 * highest_median or median < lowest_median / 1.5 and positives >= 5)
                    and (kind = 'number' or change = 'added' and present > 0.9 * row_count and abs(median - usual_median) > 3)
                    then 'has a median of ' || {{ vouch._amount('median') }} || unit
                        || '; published rows have ' || {{ vouch._amount('usual_median') }}
                when far_above > far_by_chance and (kind = 'number' or far_above > 0.2 * distinct_values and largest > recent_largest + 28)
                    then 'has ' || {{ vouch._count('far_above') }} || ' values far above the rest, up to ' || {{ vouch._amount('largest') }} || unit
                        || '; recent published rows reach ' || {{ vouch._amount('recent_largest') }}
                when kind = 'number' and far_below > far_by_chance
                    then 'has ' || {{ vouch._count('far_below') }} || ' values far below the rest; recent published rows start at '
                        || {{ vouch._amount('usual_smallest') }}
                when kind = 'number' and largest > unlike * (5 + 100 / sqrt(usual_rows)) * usual_largest
                    then 'reaches ' || {{ vouch._amount('largest') }} || '; no published row is above ' || {{ vouch._amount('usual_largest') }}
            end as finding
        from vouch_sized
    )

    select relation, column_name, part, 100e0 as plainness, finding from vouch_judged where finding is not null
{% endmacro %}
