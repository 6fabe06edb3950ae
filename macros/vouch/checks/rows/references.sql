{# The columns' values are found in `field` of `to`. With `as_of`, the parent must be in force at
   that time: from `valid_from` up to but not including `valid_to`, which is NULL while open. #}
{% macro references(columns=none, to=none, field=none, to_where=none, as_of=none, valid_from=none, valid_to=none) %}
    {% set may_anti_join = kwargs.pop('vouch_may_anti_join', false) %}
    {% set options, types = vouch._rule_options('references', kwargs) %}
    {% set columns = vouch._names('references', 'columns', columns) %}
    {% do vouch._expect(to, 'references', 'give `to`, the relation that holds the parents.') %}
    {% set field = vouch._names('references', 'field', field) %}
    {% do vouch._expect(field | length == columns | length, 'references', '`field` needs one name for each column.') %}
    {% do vouch._expect((as_of is none) == (valid_from is none) and (as_of or not valid_to), 'references',
        '`as_of` and `valid_from` go together, and `valid_to` needs both.') %}

    {% set children = vouch._values(columns, types) %}
    {% set time = vouch._value(as_of, types) if as_of else none %}
    {% set needed = children + ([time] if time else []) %}
    {% set parent = {'to': to, 'where': to_where, 'field': field, 'valid_from': valid_from, 'valid_to': valid_to} %}
    {% set is_test = 'vouch_types' in kwargs %}
    {% set parent_types = vouch._types_of(to) if is_test else {} %}
    {% set is_joined = not is_test and not types.vouch_list and vouch._sql('joins_for_exists') %}
    {% set is_anti_joined = may_anti_join and not types.vouch_list and not time and vouch._sql('has_anti_join') %}
    {% set parents = vouch._parents(children, time, types, parent, parent_types) %}
    {% set exists %}exists (
        select 1
        from {{ parents.table }}
        where {{ parents.match }}
    ){% endset %}
    {% set conditions = [] if is_anti_joined else ['vouch_is_found is null' if is_joined else 'not ' ~ exists] %}
    {% for value in needed if options.get('allow_null') %}
        {% do conditions.append(value ~ ' is not null') %}
    {% endfor %}
    {% set rule = vouch._rule(
        'references', options, types, columns, none,
        fails=conditions | join('\nand ') or 'true',
        summary={'keys': needed, 'skips_null': true, 'where': exists, 'aggregates': {'vouch_is_found': 'true'}} if is_joined else none,
        reads=columns + ([as_of] if as_of else []) if to is not string and not to.is_cte else none,
        expected='a known ' ~ field | join(', ') ~ (' at ' ~ as_of if as_of else ''),
        remedy='Deliver the missing parent, or correct the reference at the source.',
        fault='unknown',
    ) %}
    {% do rule.sql.update(absent_from=parents) if is_anti_joined %}
    {#- In a microbatch model, ref() gives the parents of one batch. #}
    {% if to is not string and to | string != to.render() %}
        {% set whole = vouch.references(columns, to.render(), field, to_where, as_of, valid_from, valid_to, **kwargs).sql %}
        {% do rule.update(sql_for_all_rows={'fails': whole.fails, 'summary': whole.summary}) %}
    {% endif %}
    {% do return(rule) %}
{% endmacro %}


{# The parents as a `table`, and the condition on which one is a row's `match`. Their columns are
   qualified and renamed, so that no name binds to the wrong side. A text and a whole number are
   compared as text, so 007 is not 7. #}
{% macro _parents(children, time, types, parent, parent_types) %}
    {% set fields = [] %}
    {% for name in parent.field %}
        {% set child, field = children[loop.index0], vouch._parent_value(name, parent_types) %}
        {% set as_text = [types.get(child), parent_types.get(field)] in [['text', 'integer'], ['integer', 'text']] %}
        {% do fields.append({
            'ours': vouch._as_text(child, types) if as_text else child,
            'theirs': vouch._as_text(field, parent_types) if as_text else field,
        }) %}
    {% endfor %}
    {% set table %}
        (
            select
                {%- for field in fields %}{{ ',' if not loop.first }}
                {{ field.theirs }} as vouch_field_{{ loop.index }}
                {%- endfor %}
                {%- for label in ['valid_from', 'valid_to'] if parent[label] %},
                {{ vouch._utc(vouch._parent_value(parent[label], parent_types), none, parent_types) }} as vouch_{{ label }}
                {%- endfor %}
            from {{ vouch._table(parent.to, 'parent', parent.where) }}
        ) as parents
    {% endset %}
    {% set match %}
        {% for field in fields %}
        {{ 'and ' if not loop.first }}vouch_field_{{ loop.index }} = {{ field.ours }}
        {% endfor %}
        {% if time %}
        and vouch_valid_from <= {{ vouch._utc(time, none, types) }}
        {% endif %}
        {% if parent.valid_to %}
        and (vouch_valid_to is null or {{ vouch._utc(time, none, types) }} < vouch_valid_to)
        {% endif %}
    {% endset %}
    {% do return({'table': table | trim, 'match': match | trim}) %}
{% endmacro %}


{% macro _parent_value(name, types) %}
    {% set value = vouch._value(name, types) %}
    {% set qualified = 'parent.' ~ value if value[0] == adapter.quote('')[0] else value %}
    {% do types.update({qualified: types[value]}) if value in types %}
    {% do return(qualified) %}
{% endmacro %}


{% test references(model, column_name=none, columns=none, to=none, field=none, to_where=none, as_of=none, valid_from=none, valid_to=none) %}
    {% set rule = vouch.references(
        columns or column_name, to, field, to_where, as_of, valid_from, valid_to,
        vouch_may_anti_join=true, **vouch._rule_arguments('references', model, kwargs)
    ) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
