{# The facts about the models that learn what moves, and about the columns that they do not declare.
   lessons.sql keeps what publications have shown, and turnover.sql, values.sql and new_rows.sql judge. #}
{% macro _learning_steps(models) %}
    {% set settings, columns, profiles, windows = [], [], [], [] %}
    {% for model in models %}
        {% do settings.append(dict(
            model.thresholds,
            relation=model.relation,
            is_published=model.is_published,
            is_keyed=model.key | length > 0,
            is_loss_declared='vanished' in vouch._declarations(model.node).thresholds,
            has_filter=model.habits.has_filter,
            has_window=model.habits.has_window,
        )) %}
        {% for column in model.learned %}
            {% do columns.append(dict(column, relation=model.relation)) %}
        {% endfor %}
        {#- PostgreSQL takes 1,664 values in a select list. #}
        {% for batch in model.learned | batch(200) %}
            {% do profiles.append(vouch._published_profile(model, batch)) %}
        {% endfor %}
        {% for column in model.times %}
            {% do windows.append(vouch._window_of(model, column)) %}
        {% endfor %}
    {% endfor %}

    {% set row_changes %}
        select
            settings.*,
            spans.row_count,
            changes.removed_rows,
            changes.added_rows
        from ({{ vouch._rows(settings, dict(
            dict.fromkeys(['is_published', 'is_keyed', 'is_loss_declared', 'has_filter', 'has_window'], 'boolean'),
            relation='string',
            **dict.fromkeys(['vanished', 'emptied', 'rewritten', 'moved', 'unlike'], 'double')
        )) }}) as settings
        inner join vouch_spans as spans on settings.relation = spans.relation
        inner join (
            select
                relation,
                count(case when column_name = '' and change = 'removed' then 1 end) as removed_rows,
                count(case when column_name = '' and change = 'added' then 1 end) as added_rows
            from vouch_cells
            group by relation
        ) as changes on settings.relation = changes.relation
    {% endset %}

    {% set published %}
        select learned.*, {{ vouch._profile_measures() | join(', ') }}
        from ({{ vouch._rows(columns, dict(
            dict.fromkeys(['relation', 'column_name', 'kind'], 'string'),
            **dict.fromkeys(['is_amount', 'is_float', 'is_clocked', 'is_flag'], 'boolean')
        )) }}) as learned
        inner join ({{ vouch._all_of(profiles or [vouch._published_profile(models[0], [])]) }}) as profiles
            on learned.relation = profiles.relation and learned.column_name = profiles.column_name
        where learned.relation in (select relation from vouch_row_changes)
    {% endset %}
    {% do return({
        'vouch_row_changes': row_changes,
        'vouch_published_columns': published,
        'vouch_lost_values': vouch._lost_values(),
        'vouch_lessons': vouch._lessons(),
        'vouch_turnover': vouch._turnover(windows),
        'vouch_changes': vouch._column_changes(),
        'vouch_new_values': vouch._new_values(),
    }) %}
{% endmacro %}


{# What is measured of a published column: the SQL, and the columns that need it. It takes the
   value, the finite number and its logarithm. #}
{% macro _profile_measures() %}
    {% do return({
        'present': ['count({0})', 'name'],
        'distinct_values': ['count(distinct {0})', 'may_identify'],
        'nonzero': ['count(nullif({1}, 0))', 'is_amount'],
        'positives': ['count(case when {1} > 0 then 1 end)', 'is_amount'],
        'weight': ['sum(abs({1}))', 'is_amount'],
        'largest': ['max({1})', 'is_amount'],
        'log_mean': ['avg({2})', 'is_amount'],
        'log_spread': ['stddev_pop({2})', 'is_amount'],
    }) %}
{% endmacro %}


{# A row for each of these columns of the published version. It is read only if something differs. #}
{% macro _published_profile(model, columns) %}
    {% set measures, double = vouch._profile_measures(), vouch._type('double') %}
    select
        {{ vouch.literal(model.relation) }} as relation,
        column_name
        {%- for name, (_, needs) in measures.items() %},
        case column_position when 0 then cast(null as {{ double }})
            {% for column in columns %}{% if column[needs] %}when {{ loop.index }} then {{ name }}_{{ loop.index }} {% endif %}{% endfor %}
        end as {{ name }}
        {%- endfor %}
    from (
        select
            count(*) as row_count
            {%- for column in columns %}
                {%- set position, number = loop.index, vouch._if_finite(column, column.name) %}
                {%- set logarithm %}case when {{ number }} > 0 then ln(cast({{ column.name }} as {{ double }})) end{% endset %}
                {%- for name, (sql, needs) in measures.items() if column[needs] %},
            {{ sql.format(column.value, number, logarithm) }} as {{ name }}_{{ position }}
                {%- endfor %}
            {%- endfor %}
        from {{ model.old }} as vouch_model
        where exists (select 1 from vouch_row_changes where relation = {{ vouch.literal(model.relation) }})
    ) as vouch_measured
    cross join {{ vouch._column_names(columns) }}
{% endmacro %}


{# Without a key no row is ever changed, so each column is compared as a multiset of its own: how many
   of its published values are no longer there? Amounts are the same if they agree to nine digits,
   since a sum of floats depends on the order of its rows. #}
{% macro _lost_values() %}
    with vouch_sides as (
        select
            cells.relation,
            cells.column_name,
            published.is_amount,
            coalesce(cells.old_value, cells.new_value) as value,
            coalesce(cells.old_number, cells.new_number) as number,
            case cells.change when 'removed' then 1 else -1 end as copies
        from vouch_cells as cells
        inner join vouch_row_changes as models on cells.relation = models.relation
        inner join vouch_published_columns as published on cells.relation = published.relation and cells.column_name = published.column_name
        where not models.is_keyed and models.removed_rows > 0
    ),

    vouch_net as (
        select
            relation,
            column_name,
            case
                when is_amount and number = 0 then '0'
                when is_amount and number <> 0 then {{ vouch._as_text('cast(sign(number) * round(1e9 * (1000 + ln(abs(number)))) as bigint)') }}
                else value
            end as value,
            sum(copies) as copies
        from vouch_sides
        where value is not null
        group by 1, 2, 3
    )

    select
        relation,
        column_name,
        sum(greatest(copies, 0)) as lost_values,
        sum(copies) as fewer_values,
        sum(case when copies > 0 then {{ vouch._sql('hash_number', 'value') }} else 0 end) as digest
    from vouch_net
    group by relation, column_name
{% endmacro %}
