{# No two rows share the key. Every row of a repeated key fails, and so does a key with a NULL. #}
{% macro unique_key(columns=none) %}
    {% set options, types = vouch._rule_options('unique_key', kwargs) %}
    {% set columns = vouch._names('unique_key', 'columns', columns) %}
    {% set key = vouch._values(columns, types) %}
    {#- With the NULLs dealt with inside the window, DuckDB judges each key once, and not each row. #}
    {% set copies %}count({{ vouch._unless_null(key, '1') }}) {{ vouch._over(vouch._together(options, types) + key) }}{% endset %}
    {% do return(vouch._rule(
        'unique_key', options, types, columns, 'nullif(vouch_copies, 0) = 1',
        windows={'vouch_copies': copies},
        reads=columns,
        expected='a key that no other row has',
        remedy='Remove the repeats at the source, or find the join that multiplies rows.',
        fault='duplicate',
        scope='aggregate',
    )) %}
{% endmacro %}


{# Counting keys is cheaper than a window, and the rows are read again only when a key is bad. #}
{% test unique_key(model, column_name=none, columns=none) %}
    {% set rule = vouch.unique_key(columns or column_name, **vouch._rule_arguments('unique_key', model, kwargs)) %}
    {% set key = vouch._values(rule.columns, rule.sql.types) %}
    {% set within = vouch._together(rule.options, rule.sql.types) + key %}
    {% set failing_rows %}
        bad_keys as (
            select {% for value in within %}{{ value }} as vouch_key_{{ loop.index }}{{ ', ' if not loop.last }}{% endfor %}
            from {{ model }}
            {% if rule.get('allow_null') %}
            where {{ key | join(' is not null and ') }} is not null
            {% endif %}
            group by {{ within | join(', ') }}
            having count(*) > 1{% for value in key if not rule.get('allow_null') %} or {{ value }} is null{% endfor %}
        ),

        failing_rows as (
            select *
            from {{ model }}
            where exists (select 1 from bad_keys)
                and exists (
                    select 1
                    from bad_keys
                    where {{ vouch._same(vouch._numbered('vouch_key', within), within) }}
                )
        )
    {% endset %}
    {% do return(vouch._row_test(model, rule, kwargs, failing_rows)) %}
{% endtest %}
