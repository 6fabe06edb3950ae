{# The model and `to` hold the same rows, as multisets, with columns matched by name. Each finding
   is an extra or a missing row; given a `key`, a pair of those with one key is a changed row. #}
{% test same_rows(model, to=none, columns=none, exclude=none, key=none, round=none, to_where=none) %}
    {% set options = vouch._options('same_rows', kwargs, ['tolerance']) %}
    {% do vouch._expect(to, 'same_rows', 'give `to`, the relation to compare with.') %}
    {% do vouch._expect(columns is none or exclude is none, 'same_rows', 'give `columns` or `exclude`, not both.') %}
    {% do vouch._expect(round is none or round is mapping, 'same_rows', '`round` must map columns to numbers of decimals.') %}
    {% do vouch._names('same_rows', 'columns', columns | list if columns is mapping else columns) if columns is not none %}
    {% set key = vouch._names('same_rows', 'key', key) if key else [] %}
    {% set tolerance = options.get('tolerance') or {'of': 'count', 'limit': 0} %}
    {% do vouch._expect(tolerance.of != 'amount', 'same_rows', 'only a rule can tolerate a share of an amount.') %}
    {% do vouch._declare('same_rows', options, {
        'basis': 'source', 'scope': 'row', 'counts_rows': true,
        'description': 'The rows are the same as those of the other side.',
        'remedy': 'Find where the extra, missing or changed rows come from.',
    }) %}
    {% if execute %}
        {% set matched = vouch._matched_columns(model, to, columns, exclude) %}
        {% set faults = vouch._rows(matched.faults, dict.fromkeys(['row_key', 'observed', 'expected', 'status'], 'string')) %}
        {% set sql %}
            {% if matched.pairs %}
            {{ vouch._differing_rows(model, to, to_where, matched.pairs, key, round or {}, tolerance) }}
            {% endif %}
            {{ 'union all' if matched.pairs and matched.faults }}
            {{ faults if matched.faults }}
        {% endset %}
        {% do return(vouch._laid_out(sql)) %}
    {% endif %}
{% endtest %}


{% macro _differing_rows(relation, to, to_where, pairs, key, round, tolerance) %}
    {% set our_types, their_types = vouch._types_of(relation), vouch._types_of(to) %}
    {% set ours, theirs, values, keys, plain = [], [], [], [], [] %}
    {% for our_name, their_name in pairs.items() %}
        {% set our, their = vouch._value(our_name, our_types), vouch._value(their_name, their_types) %}
        {% set families = [our_types.get(our), their_types.get(their)] %}
        {% set name = 'column_' ~ loop.index %}
        {% for side, value, types in [(ours, our, our_types), (theirs, their, their_types)] %}
            {% do side.append((
                vouch._sql('round', value, round[our_name] | int) if our_name in round
                else vouch._as_text(value, types) if families | select('in', ['text', 'json', 'enum']) | list
                else value
            ) ~ ' as ' ~ name) %}
        {% endfor %}
        {% do plain.append(name) if families[0] == families[1] and families[0] not in [none, 'list', 'other'] %}
        {% do (keys if our_name | lower in key | map('lower') else values).append(name) %}
    {% endfor %}
    {% do vouch._expect(keys | length == key | length, 'same_rows', 'each column of `key` must be one of those compared.') %}
    {% set our_row = vouch._text(vouch._numbered('new', values)) if values else "'a row'" %}
    {% set their_row = vouch._text(vouch._numbered('old', values)) if values else "'a row'" %}
    with ours as (
        select
            {{ ours | join(',\n') }}
        from {{ relation }}
    ),

    theirs as (
        select
            {{ theirs | join(',\n') }}
        from {{ to }}
        {{ 'where ' ~ to_where if to_where }}
    ),

    {% set asks_first = vouch._sql('except_is_quick') and plain | length == pairs | length %}
    {% if asks_first %}
    {{ vouch._surely_same(plain) }}

    {% endif %}
    {% set unless_same = ' where not (select is_same from surely_same)' if asks_first else '' %}
    compared as (
        {{ vouch._compare('theirs' ~ unless_same, 'ours' ~ unless_same, keys, values) }}
    ),

    differences as (
        select
            {% if keys %}
            row_key,
            case
                when change = 'removed' then 'missing'
                else case when change = 'added' then 'extra: ' else 'changed: ' end || {{ our_row }}
            end as observed,
            case when change = 'added' then 'no row' else {{ their_row }} end as expected
            {% else %}
            case
                when change = 'added' then {{ our_row }}
                else {{ their_row }}
            end as row_key,
            case when change = 'added' then 'extra: a row' else 'missing' end as observed,
            case when change = 'added' then 'no row' else 'a row' end as expected
            {% endif %}
        from compared
    )

    select row_key, observed, expected, 'fail' as status
    from differences
    {% if tolerance.limit %}
    where (select count(*) from differences) > {{ vouch._allowed(tolerance, '(select count(*) from theirs)') }}
    {% endif %}
{% endmacro %}


{# Two sides of one size are the same if ours repeats no row and has none that theirs lacks. Asking
   that takes half as long as comparing them. #}
{% macro _surely_same(columns) %}
    {% set listed = columns | join(', ') %}
    our_repeats as (
        select ({{ listed }}) is not distinct from lag(({{ listed }})) over (order by {{ listed }}) as is_repeat
        from ours
    ),

    surely_same as (
        select
            (select count(*) from ours) = (select count(*) from theirs)
            and not exists (select * from ours except select * from theirs)
            and not exists (select * from our_repeats where is_repeat) as is_same
    ),
{% endmacro %}


{# The columns to compare, as ours to theirs, and a finding for each that only one side has. #}
{% macro _matched_columns(relation, to, columns, exclude) %}
    {% set pairs, faults = {}, [] %}
    {% if columns is mapping %}
        {% do pairs.update(columns) %}
    {% elif columns is not none %}
        {% for name in vouch._names('same_rows', 'columns', columns) %}
            {% do pairs.update({name: name}) %}
        {% endfor %}
    {% else %}
        {% set left_out = vouch._names('same_rows', 'exclude', exclude) | map('lower') | list if exclude else [] %}
        {% set ours = vouch._lower_case_names(relation) | reject('in', left_out) | list %}
        {% set theirs = vouch._lower_case_names(to) | reject('in', left_out) | list %}
        {% do vouch._expect(ours or theirs, 'same_rows', '`exclude` leaves no column to compare.') %}
        {% for name in (ours + theirs) | unique %}
            {% if name in ours and name in theirs %}
                {% do pairs.update({name: name}) %}
            {% else %}
                {% do faults.append({
                    'row_key': name, 'status': 'fail', 'expected': 'the same columns on both sides',
                    'observed': 'extra column' if name in ours else 'missing column',
                }) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {% do return({'pairs': pairs, 'faults': faults}) %}
{% endmacro %}


{% macro _lower_case_names(relation) %}
    {% do vouch._expect('__dbt__cte__' not in relation | string, 'same_rows',
        'an ephemeral model has no columns to look up, so give `columns`.') %}
    {% set names = [] %}
    {% for column in vouch._types_of(relation) %}
        {% do names.append(column[1:-1].replace(column[0] * 2, column[0])) %}
    {% endfor %}
    {% do return((names or run_query('select * from ' ~ relation ~ ' limit 0').column_names) | map('lower') | list) %}
{% endmacro %}
