{# For an incremental model: the rows of `relation` whose key it does not hold yet. A filter on the
   latest time would lose a row that arrives late, and every row after one dated in the future.

   Keys with a NULL are looked up apart, since PostgreSQL compares each of those with every row. #}
{% macro new_rows(relation, key) %}
    {% set key = vouch._columns(vouch._names('new_rows', 'key', key)) %}
    select * from {{ vouch._table(relation, 'vouch_new') }}
    {% if is_incremental() %}
    where
        not exists (
            select 1 from {{ this }} as loaded
            where {% for column in key %}{{ ' and ' if not loop.first }}loaded.{{ column }} = vouch_new.{{ column }}{% endfor %}
        )
        and (
            {{ key | join(' is not null and ') }} is not null
            or not exists (
                select 1 from {{ this }} as loaded
                where {% for column in key %}{{ ' and ' if not loop.first }}loaded.{{ column }} is not distinct from vouch_new.{{ column }}{% endfor %}
            )
        )
    {% endif %}
{% endmacro %}
