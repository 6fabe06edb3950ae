{# The relation has `columns`, a list of names or a map of names to types, or those of the relation
   `like`. With `exactly` it has no others, and with `in_order` each is in its place. #}
{% test has_columns(model, columns=none, like=none, exactly=false, in_order=false) %}
    {% set options = vouch._options('has_columns', kwargs, ['tolerance']) %}
    {% do vouch._expect((columns is none) != (like is none), 'has_columns', 'give either `columns` or `like`.') %}
    {% do vouch._expect_flag('has_columns', 'exactly', exactly) %}
    {% do vouch._expect_flag('has_columns', 'in_order', in_order) %}
    {% set place = " || ' at ' || {}.column_position" if in_order else '' %}
    {% set judged %}
        with held as (
            {{ vouch._describe(model) }}
        ),

        wanted as (
            {% if like %}
            {{ vouch._describe(like) }}
            {% else %}
            {% for name in vouch._names('has_columns', 'columns', columns | list if columns is mapping else columns) %}
            {% set type = columns[name] | lower if columns is mapping and columns[name] %}
            {% set type = 'string' if modules.re.fullmatch('text|(varchar|character varying)( *[(][0-9]+[)])?', type or '') else type %}
            {{ 'union all' if not loop.first }}
            select
                {{ vouch.literal(name | lower) }} as column_name,
                {{ vouch._type_name(vouch._type(type)) if type else vouch._as_text('null') }} as column_type,
                {{ loop.index }} as column_position
            {% endfor %}
            {% endif %}
        ),

        judged as (
            select
                column_name as row_key,
                coalesce(held.column_type{{ place.format('held') }}, 'no such column') as observed,
                case
                    when wanted.column_position is null then 'no such column'
                    else coalesce(wanted.column_type, 'a column'){{ place.format('wanted') }}
                end as expected,
                null as measured,
                held.column_type = coalesce(wanted.column_type, held.column_type)
                and wanted.column_position {{ '= held.column_position' if in_order else 'is not null' }} as passes
            from wanted
            {{ 'full' if exactly else 'left' }} join held using (column_name)
        )
    {% endset %}
    {% do return(vouch._verdicts('has_columns', options, judged, {
        'is_structural': true,
        'description': 'The relation has the expected columns.',
        'remedy': "Restore the column, or tell the relation's readers and change this test.",
    })) %}
{% endtest %}
