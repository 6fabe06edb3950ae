{# CTEs that end with `frequencies`: a row for each group and each value that is listed or found.
   `listed_as` is its position in `values`. NULL counts as a value, unless it is allowed. #}
{% macro _frequencies(kind, relation, column_name, values, options) %}
    {% do vouch._expect_text(kind, 'column_name', column_name) %}
    {% set types = vouch._types_of(relation) %}
    {% set column, groups = vouch._value(column_name, types), vouch._groups(options, types) %}
    {% do types.update(found=types[column]) if column in types %}
    {% set listed = [] %}
    {% for value in values %}
        {% do listed.append('(' ~ loop.index ~ ', ' ~ vouch.literal(value | string | lower if value is boolean else value | string) ~ ')') %}
    {% endfor %}
    {% set in_group = vouch._over(groups.names) %}
    {% set steps %}
        counts as (
            select
                {{ groups.select }}
                {{ column }} as found,
                count(*) as value_rows
            from {{ relation }}
            {{ 'where ' ~ column ~ ' is not null' if options.get('allow_null') }}
            group by {{ (groups.columns + [column]) | join(', ') }}
        ),

        listed (listed_as, label) as (
            values {{ listed | join(', ') }}
        ),

        found_or_listed as (
            select
                {{ groups.carried }}
                case
                    {% for value in values %}
                    when {{ vouch._member(kind, ['found'], [value], types).sql }} then {{ loop.index }}
                    {% endfor %}
                end as listed_as,
                {{ vouch._text(['found'], types) }} as found_label,
                value_rows
            from counts
            union all
            select distinct {{ groups.carried }}listed_as, '', 0
            from counts
            cross join listed
        ),

        frequencies as (
            select
                {{ groups.prefix }}coalesce(label, found_label) as row_key,
                listed_as,
                sum(value_rows) as value_rows,
                sum(sum(value_rows)) {{ in_group }} as group_rows,
                max(sum(value_rows)) {{ in_group }} as most_rows
            from found_or_listed
            left join listed using (listed_as)
            group by {{ groups.carried }}listed_as, coalesce(label, found_label)
        )
    {% endset %}
    {% do return(steps | trim) %}
{% endmacro %}
