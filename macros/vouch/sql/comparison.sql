{# The one comparison of two versions of a relation: a row for each row that differs.

   `change` is added, removed or changed, and `row_key` is the key as text. The nth of `columns` is
   old_n and new_n. Values are compared exactly, and NULL equals NULL.

   Equal rows cancel out first, copy for copy. What is left is paired by `key`, and in order where a
   key repeats, so no row is dropped or multiplied. Without a key, no row is ever changed. #}
{% macro _compare(old, new, key, columns) %}
    {% set names = [] %}
    {% for _ in key %}{% do names.append('key_' ~ loop.index) %}{% endfor %}
    {% set key_names = names | list %}
    {% for _ in columns %}{% do names.append('value_' ~ loop.index) %}{% endfor %}
    with vouch_both as (
        {% for relation, copies in [(old, -1), (new, 1)] %}
        {{ 'union all' if not loop.first }}
        select
            {% for column in vouch._columns(key + columns) %}{{ column }} as {{ names[loop.index0] }}, {% endfor %}
            {{ copies }} as copies
        from {{ relation }}
        {% endfor %}
    ),

    vouch_surplus as (
        select {% for name in names %}{{ name }}, {% endfor %}sum(copies) as copies
        from vouch_both
        {{ 'group by ' ~ names | join(', ') if names }}
        having sum(copies) <> 0
    ),

    vouch_numbered as (
        select
            *,
            row_number() over (partition by row_id, copies > 0 order by {{ (names + ['copy_number']) | join(', ') }}) as occurrence
        from (
            select
                *,
                {{ vouch._text(key_names) if key else "''" }} as row_key,
                {{ vouch.surrogate_key(key_names or names) if names else "''" }} as row_id,
                {{ vouch._sql('each_number', 'cast(abs(copies) as integer)') }} as copy_number
            from vouch_surplus
        ) as vouch_copies
    )

    select
        case when was.row_id is null then 'added' when now.row_id is null then 'removed' else 'changed' end as change,
        coalesce(now.row_key, was.row_key) as row_key
        {%- for _ in columns %},
        was.value_{{ loop.index }} as old_{{ loop.index }},
        now.value_{{ loop.index }} as new_{{ loop.index }}
        {%- endfor %}
    from (select * from vouch_numbered where copies < 0) as was
    full join (select * from vouch_numbered where copies > 0) as now
        on was.row_id = now.row_id and was.occurrence = now.occurrence
{% endmacro %}


{# What became of one value of a changed row, or NULL if it is the same. #}
{% macro _value_change(old, new) %}
    case
        when {{ old }} is null and {{ new }} is not null then 'filled'
        when {{ old }} is not null and {{ new }} is null then 'emptied'
        when {{ old }} <> {{ new }} then 'rewritten'
    end
{% endmacro %}
