{# The columns' values are found in `field` of `to`. With `as_of`, the parent must be in force at
   that time: from `valid_from` up to but not including `valid_to`, which is NULL while open. #}
{% macro references(columns=none, to=none, field=none, to_where=none, as_of=none, valid_from=none, valid_to=none) %}
    {% set options = vouch._rule_options('references', kwargs) %}
    {% set columns = vouch._names('references', 'columns', columns) %}
    {% do vouch._expect(to, 'references', 'give `to`, the relation that holds the parents.') %}
    {% set field = vouch._names('references', 'field', field) %}
    {% do vouch._expect(field | length == columns | length, 'references', '`field` needs one name for each column.') %}
    {% do vouch._expect((as_of is none) == (valid_from is none) and (as_of or not valid_to), 'references',
        '`as_of` and `valid_from` go together, and `valid_to` needs both.') %}

    {#- The parent's columns are qualified and renamed, so that no name binds to the wrong side. #}
    {% set parents = vouch._table(to, 'vouch_parent', to_where) %}
    {% set children, fields = vouch._columns(columns), vouch._columns(field, 'vouch_parent') %}
    {% if columns | length == 1 and not as_of %}
        {% set found = children[0] ~ ' in (select distinct ' ~ fields[0] ~ ' from ' ~ parents ~ ' where ' ~ fields[0] ~ ' is not null)' %}
    {% else %}
        {% set found %}
            exists (
                select 1 from (
                    select
                        {% for name in fields %}{{ name }} as vouch_field_{{ loop.index }}, {% endfor %}
                        {{ vouch._utc(vouch._column(valid_from, 'vouch_parent')) if valid_from else 'null' }} as vouch_from,
                        {{ vouch._utc(vouch._column(valid_to, 'vouch_parent')) if valid_to else 'null' }} as vouch_to
                    from {{ parents }}
                ) as vouch_parents
                where {% for child in children %}{{ ' and ' if not loop.first }}vouch_field_{{ loop.index }} = {{ child }}{% endfor %}
                    {% if as_of %}
                    and vouch_from <= {{ vouch._utc(vouch._column(as_of)) }}
                    and coalesce({{ vouch._utc(vouch._column(as_of)) }} < vouch_to, true)
                    {% endif %}
            )
        {% endset %}
    {% endif %}
    {% do return(vouch._rule('references', options, columns,
        vouch._unless_null(children + vouch._columns([as_of] | select | list), found),
        'a known ' ~ field | join(', ') ~ (' at ' ~ as_of if as_of else ''),
        remedy='Deliver the missing parent, or correct the reference at the source.', fault='unknown')) %}
{% endmacro %}


{% test references(model, column_name=none, columns=none, to=none, field=none, to_where=none, as_of=none, valid_from=none, valid_to=none) %}
    {% set rule = vouch.references(
        columns or column_name, to, field, to_where, as_of, valid_from, valid_to, **vouch._rule_arguments('references', kwargs)
    ) %}
    {{ vouch._row_test(model, rule, kwargs.get('key')) }}
{% endtest %}
