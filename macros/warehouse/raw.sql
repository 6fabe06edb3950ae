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


{% macro raw_origin(source_name, table_name, amount=none, amount_type='money') %}
    {% do return(vouch.origin(
        source_name, table_name, amount,
        payload='_record', file='_file', line='_line', loaded_at='_received_at', current='_is_current',
        amount_type=amount_type, deleted='_is_deleted',
    )) %}
{% endmacro %}


{# Sets aside a record that the loader could not cut into its columns. #}
{% macro is_well_formed(table_name) %}
    {% do return(vouch.holds('_defect is null',
        name=table_name ~ '_well_formed', flag='is_malformed_record', action='quarantine', basis='source',
        description='The record has the fields that its header names, and is not a totals row.',
        remedy='Repair the line named in quarantine.records, and deliver the file again.')) %}
{% endmacro %}


{# Judges the CTE `renamed` of a staging model, and sets aside the rows that would break its grain or
   one of `rules`. Of a repeated key, the first row in the delivery survives. #}
{% macro quarantine_grain_breakers(source_name, table_name, grain, amount=none, raw_amount=none, amount_type='money', rules=[]) %}
    {{ vouch.apply_rules('renamed', key='_row_id', amount=amount, origin=raw_origin(source_name, table_name, raw_amount, amount_type),
        action='quarantine', rules=[
            is_well_formed(table_name),
            vouch.required(grain, name=table_name ~ '_key_present', flag='has_missing_key', scope='column'),
            vouch.first_of(grain, order_by='_row_id', allow_null=true, name=table_name ~ '_key_unique', flag='has_duplicate_key'),
        ] + rules) }}
{% endmacro %}


{# Notes a row in which staging found a value that does not parse. #}
{% macro is_readable(table_name, action='note') %}
    {% do return(vouch.holds('unreadable_values is null',
        name=table_name ~ '_readable', flag='has_unreadable_value', action=action, basis='source', scope='column',
        description='Every number and time reads exactly. One that does not is NULL.',
        remedy="Correct the value that unreadable_values shows in the table's staging model.")) %}
{% endmacro %}


{# True for the rows of a file that had all of these optional columns. #}
{% macro was_delivered(columns) -%}
    ({% for column in columns %}concat_ws(',', '', _absent, '') not like '%,{{ column }},%'{{ ' and ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# Five digits. A spreadsheet, or a numeric column, drops the leading zero of São Paulo's zips. #}
{% macro zip_prefix(column) -%}
    case when length({{ column }}) = 4 then '0' || {{ column }} else {{ column }} end
{%- endmacro %}
