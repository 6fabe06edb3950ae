{# The relation has `columns`, a list of names or a map of names to types, or those of the relation
   `like`. With `exactly` it has no others, and with `in_order` each is in its place. #}
{% test has_columns(model, columns=none, like=none, exactly=false, in_order=false) %}
    {% set options = vouch._options('has_columns', kwargs, ['tolerance']) %}
    {% do vouch._expect((columns is none) != (like is none), 'has_columns', 'give either `columns` or `like`.') %}
    {% do vouch._expect_flag('has_columns', 'exactly', exactly) %}
    {% do vouch._expect_flag('has_columns', 'in_order', in_order) %}
    {% set wanted %}
        {% if like %}
            {{ vouch._describe(like) }}
        {% else %}
            {% for name in vouch._names('has_columns', 'columns', columns | list if columns is mapping else columns) %}
                {% set type = columns[name] if columns is mapping %}
                {{ 'union all' if not loop.first }}
                select
                    {{ vouch.literal(name | lower) }} as column_name,
                    {{ 'typeof(cast(null as ' ~ ('string' if type | lower in ['text', 'varchar'] else type) ~ '))' if type else 'cast(null as string)' }}
                        as column_type,
                    {{ loop.index }} as column_position
            {% endfor %}
        {% endif %}
    {% endset %}
    {% set place = " || ' at ' || {}.column_position" if in_order else '' %}
    {% set judged %}
        select
            column_name as row_key,
            coalesce(held.column_type{{ place.format('held') }}, 'no such column') as observed,
            case
                when wanted.column_position is null then 'no such column'
                else coalesce(wanted.column_type, 'a column'){{ place.format('wanted') }}
            end as expected,
            null as measured,
            coalesce(
                held.column_type = coalesce(wanted.column_type, held.column_type)
                and wanted.column_position {{ '= held.column_position' if in_order else 'is not null' }},
                false
            ) as passes
        from ({{ wanted }}) as wanted
        {{ 'full' if exactly else 'left' }} join ({{ vouch._describe(model) }}) as held using (column_name)
    {% endset %}
    {{ vouch._verdicts('has_columns', options, judged, {
        'is_structural': true,
        'description': 'The relation has the expected columns.',
        'remedy': "Restore the column, or tell the relation's readers and change this test.",
    }) }}
{% endtest %}
