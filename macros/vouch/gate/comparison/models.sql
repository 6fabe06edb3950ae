{# What the comparison needs to know about each model: its columns now and as last published.
   `columns` are judged by what the model declares, and `learned` by its publications so far. #}

{# The last published version of a model. `vouch build` keeps these in the schema `baseline`. A name
   that is too long for the database ends in a hash. #}
{% macro _baseline(node) %}
    {% set name, longest = vouch._relation_name(node).replace('.', '_'), vouch._sql('longest_name') | int %}
    {% if name.encode() | length > longest %}
        {% set name = name.encode()[:longest - 9].decode(errors='ignore') ~ '_' ~ local_md5(name)[:8] %}
    {% endif %}
    {% do return(vouch._store('baseline', name)) %}
{% endmacro %}


{% macro _compared_model(node, is_published, is_proof) %}
    {% set declared = vouch._declarations(node) %}
    {% set new, old = vouch._column_kinds(node.relation_name, node.schema, node.alias), vouch._baseline(node) %}
    {% set was = new if is_proof else vouch._column_kinds(old, old.schema, old.identifier) %}
    {% do vouch._refuse_wrong_declarations(node, declared, new) %}

    {% set shared, notes = [], [] %}
    {% for name, column in new.items() %}
        {% if name in was and was[name].kind == column.kind %}
            {% do shared.append(name) %}
            {% do column.update(value=vouch._comparable(column, was[name])) %}
        {% elif was %}
            {% do notes.append({'column_name': name, 'note': 'has another type' if name in was else 'is new'}) %}
        {% endif %}
    {% endfor %}
    {% for name in was if name not in new %}
        {% do notes.append({'column_name': name, 'note': 'is gone'}) %}
    {% endfor %}

    {% set habits = vouch._habits(node) if declared.learns else {'ranks': [], 'clocked': []} %}
    {% set spoken_for = declared.money + declared.moving + [declared.event_time] + declared.thresholds.get('columns', {}) | list %}
    {% set clocked = habits.clocked | reject('in', spoken_for + declared.grain) | list %}
    {% set volatile = habits.ranks | reject('in', spoken_for + declared.grain) | list + clocked %}

    {% set key = vouch._best_key(declared.possible_keys, shared, volatile) %}
    {% set values = vouch._judged_columns(dict(declared, key=key), shared) %}
    {% set judged = values | select('in', spoken_for) | list if declared.learns else values %}
    {% set learned = [] %}
    {#- A number made from the clock can still be emptied. Without a key it would change every row. #}
    {% for name in values if name not in judged + declared.money
        and (name not in volatile or key and name in clocked and new[name].kind == 'number') %}
        {% set is_identifier = vouch._is_identifier(name) %}
        {% do learned.append(dict(
            new[name],
            column_name=name,
            is_amount=new[name].kind == 'number' and not is_identifier and name not in clocked,
            is_clocked=name in clocked,
            is_flag=new[name].type == 'boolean',
            may_identify=not key and (is_identifier or new[name].kind == 'text'),
        )) %}
    {% endfor %}
    {% set columns = [] %}
    {% for name in shared if name in judged + declared.money + [declared.event_time] %}
        {% do columns.append(dict(
            new[name],
            column_name=name,
            is_judged=name in judged,
            is_money=name in declared.money,
            is_moving=name in declared.moving,
            is_event_time=name == declared.event_time,
            **vouch._thresholds(node, name)
        )) %}
    {% endfor %}

    {% set key_columns = [] %}
    {% for name in key %}{% do key_columns.append(new[name]) %}{% endfor %}
    {% do return({
        'node': node,
        'relation': vouch._relation_name(node),
        'new': vouch._new_rows_of(node),
        'old': old if was else none,
        'is_published': is_published,
        'all_columns': new.values() | list,
        'key_columns': key_columns,
        'key': key_columns | map(attribute='value') | list,
        'columns': columns,
        'learns': declared.learns,
        'learned': learned,
        'habits': habits,
        'times': new.values() | selectattr('value') | selectattr('kind', 'eq', 'time') | list,
        'event_time': vouch._as_time(new[declared.event_time]) if declared.event_time else none,
        'has_old_event_time': declared.event_time in shared,
        'loaded_at': vouch._as_time(new[declared.loaded_at]) if declared.loaded_at in new else none,
        'thresholds': vouch._thresholds(node),
        'notes': notes,
    }) %}
{% endmacro %}


{# The first key that both versions have. One with a part that each build makes anew comes last, and
   without that part. #}
{% macro _best_key(keys, shared, volatile) %}
    {% set whole, partial = [], [] %}
    {% for key in keys if not key | reject('in', shared) | list %}
        {% set lasting = key | reject('in', volatile) | list %}
        {% do (whole if lasting == key else partial).append(lasting) %}
    {% endfor %}
    {% do return((whole + partial) | select | first | default([])) %}
{% endmacro %}


{# Each column's name and kind (number, time or text), by its lower-case name. #}
{% macro _column_kinds(relation, schema, table) %}
    {% set columns = {} %}
    {% for name, type in vouch._column_types(relation, schema, table) %}
        {% set is_number = modules.re.fullmatch('(?i)u?(tiny|small|big|huge)?int(eger)?|(decimal|numeric)(.*[)])?|double( precision)?|float|real', type) %}
        {% set is_time = modules.re.fullmatch('(?i)date|timestamp[a-z_ ()0-9]*', type) %}
        {% do columns.update({name | lower: {
            'name': vouch._quoted(name), 'type': type | lower, 'kind': 'number' if is_number else 'time' if is_time else 'text',
            'is_float': type | lower in ['double', 'double precision', 'float', 'real'],
        }}) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# The column as SQL that can be compared with its published version. Some types have no equality,
   such as PostgreSQL's json, and some cannot be compared with another, so their text is. #}
{% macro _comparable(column, published) %}
    {% set is_plain = column.type == published.type and modules.re.fullmatch('varchar|text|string|character.*[^]]|boolean|uuid', column.type) %}
    {% do return(column.name if column.kind != 'text' or is_plain else vouch._as_text(column.name)) %}
{% endmacro %}


{% macro _refuse_wrong_declarations(node, declared, columns) %}
    {% for label, names, kind in [
        ('grain', declared.grain, none), ('moving', declared.moving, none), ('derived', declared.derived, none),
        ('thresholds', declared.thresholds.get('columns', {}), none),
        ('money', declared.money, 'number'), ('event_time', [declared.event_time] | select, 'time'),
    ] %}
        {% for name in names if name not in columns or kind and columns[name].kind != kind %}
            {% do vouch._expect(false, node.name,
                '`meta.' ~ label ~ '` names ' ~ name ~ ', and the model has no ' ~ (kind ~ ' ' if kind else '') ~ 'column of that name.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# A time column, or `value` of its type, as a zoneless UTC timestamp. Infinity is no time. #}
{% macro _as_time(column, value=none) -%}
    {%- set value = value or column.name -%}
    {%- set is_zoneless = column.type in ['date', vouch._type('timestamp')] or 'without' in column.type -%}
    case when {{ vouch._sql('is_finite_time', value) }} then
        {{ 'cast(%s as %s)' | format(value, vouch._type('timestamp')) if is_zoneless else vouch._utc(value) }}
    end
{%- endmacro %}
