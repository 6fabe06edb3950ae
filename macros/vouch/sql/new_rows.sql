{# For an incremental model: the rows of `relation` whose key it does not hold yet. A filter on the
   latest time would lose a row that arrives late, and every row after one dated in the future. #}
{% macro new_rows(relation, key) %}
    select * from {{ vouch._table(relation, 'vouch_new') }}
    {% if is_incremental() %}
    where not exists (
        select 1 from {{ this }} as vouch_loaded
        where {% for name in vouch._names('new_rows', 'key', key) %}
            {{ 'and' if not loop.first }} {{ vouch._column(name, 'vouch_loaded') }} is not distinct from {{ vouch._column(name, 'vouch_new') }}
        {% endfor %}
    )
    {% endif %}
{% endmacro %}
