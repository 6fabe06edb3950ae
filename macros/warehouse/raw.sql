{# Gives a demo seed the provenance columns that the loader gives a delivery. #}
{% macro add_provenance() %}
    create or replace table {{ this }} as
    select
        *,
        10000000000 + row_number() over (order by rowid) as _row_id,
        1 as _delivery,
        '{{ this.identifier }}.csv' as _file,
        1 + row_number() over (order by rowid) as _line,
        {{ vouch.now() }} as _loaded_at,
        concat_ws(',', unpack(coalesce(columns(*), ''))) as _record,
        cast(null as string) as _defect,
        cast(null as string) as _extra,
        cast(null as string) as _absent,
        false as _is_deleted,
        {{ vouch.now() }} as _received_at,
        true as _is_current
    from {{ this }}
{% endmacro %}


{# True for the rows of a file that had all of these optional columns. #}
{% macro was_delivered(columns) -%}
    ({% for column in columns %}concat_ws(',', '', _absent, '') not like '%,{{ column }},%'{{ ' and ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# Five digits. A spreadsheet, or a numeric column, drops the leading zero of São Paulo's zips. #}
{% macro zip_prefix(column) -%}
    case when length({{ column }}) = 4 then '0' || {{ column }} else {{ column }} end
{%- endmacro %}
