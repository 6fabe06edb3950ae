{# What is usual for a model, from what its publications recorded in quality.measurements.

   A model records its `new rows`, and those that `vanished` or `expired`. A column records how many of
   its values were `rewritten` or `emptied`, and the share of new rows in which it was `empty`. #}

{% macro _publications_to_learn() %}
    {% do return(3) %}
{% endmacro %}


{# For each measure, the most that the last 200 publications showed.

   A publication is unusual if its findings were waived or its SQL had changed. One such incident
   teaches nothing, and nor does its repair: a change must have been accepted three times. Only a
   publication with new rows shows that a column stands still, since the same data can be built again. #}
{% macro _lessons() %}
    with vouch_measured as (
        select
            relation,
            run_number,
            run_on,
            row_key,
            case when row_key <> '' then {{ vouch._as_double('observed') }} end as observed,
            dense_rank() over (partition by relation order by run_number desc) as recency
        from vouch_history
        where is_published and question in ('rows_kept', 'values_kept', 'new_rows_alike')
    ),

    vouch_publications as (
        select
            relation,
            run_number,
            bool_or(row_key = 'unusual') as is_unusual,
            max(case when row_key = 'new rows' then observed else 0 end) as new_rows,
            max(case when row_key = 'published rows' then observed end) as row_count
        from vouch_measured
        group by relation, run_number
    ),

    vouch_ranked as (
        select
            measured.*,
            publications.is_unusual,
            publications.new_rows,
            publications.row_count,
            measured.recency <= 200 and (not publications.is_unusual or 3 <= row_number() over (
                partition by measured.relation, measured.row_key, publications.is_unusual, measured.recency <= 200
                order by measured.observed desc
            )) as is_lesson
        from vouch_measured as measured
        inner join vouch_publications as publications
            on measured.relation = publications.relation and measured.run_number = publications.run_number
        where measured.observed is not null
    )

    select
        relation,
        row_key,
        max(case when is_lesson then observed else 0 end) as usual,
        max(case when is_lesson and observed > 5 then observed / nullif(row_count, 0) else 0 end) as usual_share,
        count(case when new_rows > 0 and not is_unusual then 1 end) >= {{ vouch._publications_to_learn() }} as is_learned,
        min(run_on) < max(run_on) as has_seen_a_night,
        max(run_on) as last_seen_on
    from vouch_ranked
    group by relation, row_key
{% endmacro %}


{# What this run records. A column that is known to stand still has nothing to add. #}
{% macro _lessons_of_this_run() %}
    with vouch_measures as (
        select
            turnover.relation,
            'rows_kept' as question,
            measures.name as finding_key,
            case measures.name
                when 'published rows' then turnover.row_count
                when 'new rows' then turnover.new_rows
                when 'expired' then turnover.expired_rows
                when 'vanished' then case when turnover.is_many then turnover.vanished_rows - turnover.expired_rows end
                when 'unusual' then case when found.relation is not null or lineage.sql_note is not null then 1 end
            end as observed,
            false as is_needed
        from vouch_turnover as turnover
        inner join vouch_lineage as lineage on turnover.relation = lineage.relation
        left join (select distinct relation from vouch_found) as found on turnover.relation = found.relation
        cross join (values ('published rows'), ('new rows'), ('expired'), ('vanished'), ('unusual')) as measures (name)

        union all
        select relation, 'values_kept', 'rewritten ' || column_name, rewritten_rows, new_rows > 0 and not (is_learned and has_seen_a_night)
        from vouch_changes

        union all
        select relation, 'values_kept', 'emptied ' || column_name, emptied_rows, false
        from vouch_changes

        union all
        select relation, 'new_rows_alike', 'empty ' || column_name, 1e0 * empty_rows / added_rows, false
        from vouch_new_values

        union all
        select fresh.relation, 'new_rows_alike', 'unlike ' || fresh.column_name, fresh.judged_rows, false
        from vouch_new_values as fresh
        inner join vouch_found as found
            on fresh.relation = found.relation and fresh.column_name = found.column_name and found.question = 'new_rows_alike'
    )

    select relation, question, finding_key, {{ vouch._as_text('cast(observed as decimal(18, 3))') }} as observed, 'pass' as status
    from vouch_measures
    where observed > 0 or is_needed
{% endmacro %}


{# What changed and could not be judged is no pass. #}
{% macro _not_judged_yet() %}
    select
        relation,
        'values_kept' as question,
        '' as finding_key,
        'Published values of ' || {{ vouch._sql('listed', "'`' || column_name || '`'") }} || ' changed, and are not judged yet. '
            || 'What moves is learned from {{ vouch._publications_to_learn() }} publications with new rows.' as observed,
        'no_data' as status
    from vouch_changes
    where rewritten_rows > 0 and not is_learned and not is_clocked
    group by relation

    union all

    select
        relation,
        'rows_kept',
        '',
        {{ vouch._count('vanished_rows') }} || ' of ' || {{ vouch._count('row_count') }}
            || ' published rows made way for others, which is not judged yet.',
        'fail'
    from vouch_turnover
    where is_many and excuse = 'replaced'
{% endmacro %}
