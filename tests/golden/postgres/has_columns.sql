with held as (
    select
        lower(attname) as column_name,
        case
            when atttypid = cast('varchar' as regtype) then 'TEXT'
            when atttypid = cast('numeric' as regtype) then upper(format_type(atttypid, atttypmod))
            else upper(format_type(atttypid, null))
        end as column_type,
        row_number() over (order by attnum) as column_position
    from pg_attribute
    where attrelid = cast('"shop"."main"."orders"' as regclass) and attnum > 0 and not attisdropped
),

wanted as (
    select
        'order_id' as column_name,
        upper(cast(pg_typeof(cast(null as integer)) as text)) as column_type,
        1 as column_position
    union all
    select
        'ordered_at' as column_name,
        upper(cast(pg_typeof(cast(null as timestamp)) as text)) as column_type,
        2 as column_position
),

judged as (
    select
        column_name as row_key,
        coalesce(held.column_type, 'no such column') as observed,
        case
            when wanted.column_position is null then 'no such column'
            else coalesce(wanted.column_type, 'a column')
        end as expected,
        null as measured,
        held.column_type = coalesce(wanted.column_type, held.column_type)
        and wanted.column_position is not null as passes
    from wanted
    left join held using (column_name)
),

verdicts as (
    select
        row_key,
        cast(observed as text) as observed,
        cast(expected as text) as expected,
        case
            when row_key is null then 'no_data'
            when passes is not true then 'fail'
            else 'pass'
        end as status,
        cast(measured as double precision) as measured
    from (select 1 as one) as at_least_one_row
    left join judged on true
)

select *
from verdicts
where status <> 'pass'
