{# What the comparison needs to know about each model: its columns now and as last published. #}

{# The last published version of a model. `vouch build` keeps these in the schema `baseline`. #}
{% macro _baseline(node) %}
    {% do return(vouch._store('baseline', vouch._relation_name(node).replace('.', '_'))) %}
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
        {% elif was %}
            {% do notes.append({'column_name': name, 'note': 'has another type' if name in was else 'is new'}) %}
        {% endif %}
    {% endfor %}
    {% for name in was if name not in new %}
        {% do notes.append({'column_name': name, 'note': 'is gone'}) %}
    {% endfor %}

    {% set key = [] if declared.key | reject('in', shared) | list else declared.key %}
    {% set judged = vouch._judged_columns(dict(declared, key=key), shared) %}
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

    {% set names = [] %}
    {% for name in key %}{% do names.append(new[name].name) %}{% endfor %}
    {% do return({
        'node': node,
        'relation': vouch._relation_name(node),
        'new': node.relation_name,
        'old': old if was else none,
        'is_published': is_published,
        'key': names,
        'columns': columns,
        'event_time': vouch._as_time(new[declared.event_time]) if declared.event_time else none,
        'has_old_event_time': declared.event_time in shared,
        'loaded_at': vouch._as_time(new[declared.loaded_at]) if declared.loaded_at in new else none,
        'thresholds': vouch._thresholds(node),
        'notes': notes,
    }) %}
{% endmacro %}


{# Each column's name and kind (number, time or text), by its lower-case name. #}
{% macro _column_kinds(relation, schema, table) %}
    {% set columns = {} %}
    {% for name, type in vouch._column_types(relation, schema, table) %}
        {% set is_number = modules.re.fullmatch('(?i)u?(tiny|small|big|huge)?int(eger)?|(decimal|numeric).*[)]|double|float|real', type) %}
        {% set is_time = modules.re.fullmatch('(?i)date|timestamp[a-z_ ]*', type) %}
        {% do columns.update({name | lower: {
            'name': vouch._quoted(name), 'type': type | lower, 'kind': 'number' if is_number else 'time' if is_time else 'text',
        }}) %}
    {% endfor %}
    {% do return(columns) %}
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


{# A time column, or `value` of its type, as a zoneless UTC timestamp. #}
{% macro _as_time(column, value=none) %}
    {% set value = value or column.name %}
    {% set is_plain = column.type in ['date', vouch._sql('timestamp')] %}
    {% do return('cast(' ~ value ~ ' as ' ~ vouch._sql('timestamp') ~ ')' if is_plain else vouch._utc(value)) %}
{% endmacro %}
