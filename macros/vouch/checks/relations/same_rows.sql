{# The model and `to` hold the same rows, as multisets, with columns matched by name. Each finding
   is an extra or a missing row; given a `key`, a pair of those with one key is a changed row. #}
{% test same_rows(model, to=none, columns=none, exclude=none, key=none, round=none, to_where=none) %}
    {% set options = vouch._options('same_rows', kwargs, ['tolerance']) %}
    {% do vouch._expect(to, 'same_rows', 'give `to`, the relation to compare with.') %}
    {% do vouch._expect(columns is none or exclude is none, 'same_rows', 'give `columns` or `exclude`, not both.') %}
    {% do vouch._expect(round is none or round is mapping, 'same_rows', '`round` must map columns to numbers of decimals.') %}
    {% set key = vouch._names('same_rows', 'key', key) if key else [] %}
    {% set tolerance = options.get('tolerance') or {'of': 'count', 'limit': 0} %}
    {% do vouch._expect(tolerance.of != 'amount', 'same_rows', 'only a rule can tolerate a share of an amount.') %}
    {% do vouch._declare('same_rows', options, {
        'basis': 'source', 'scope': 'row', 'counts_rows': true,
        'description': 'The rows are the same as those of the other side.',
        'remedy': 'Find where the extra, missing or changed rows come from.',
    }) %}
    {% set matched = vouch._matched_columns(model, to, columns, exclude) %}

    {% if matched.pairs %}
    {% set ours, theirs, values, keys = [], [], [], [] %}
    {% for our_name, their_name in matched.pairs.items() %}
        {% set decimals = (round or {}).get(our_name) %}
        {% set template = ('{}' if decimals is none else 'round({}, ' ~ decimals | int ~ ')') ~ ' as vouch_' ~ loop.index %}
        {% do ours.append(template.format(vouch._quoted(our_name) if columns is none else vouch._column(our_name))) %}
        {% do theirs.append(template.format(vouch._quoted(their_name) if columns is none else vouch._column(their_name))) %}
        {% do (keys if our_name | lower in key | map('lower') else values).append('vouch_' ~ loop.index) %}
    {% endfor %}
    {% do vouch._expect(keys | length == key | length, 'same_rows', 'each column of `key` must be one of those compared.') %}
    with vouch_ours as (select {{ ours | join(', ') }} from {{ model }}),

    vouch_theirs as (select {{ theirs | join(', ') }} from {{ vouch._table(to, 'vouch_to', to_where) }}),

    {% for name, first, second in [('extra', 'ours', 'theirs'), ('missing', 'theirs', 'ours')] %}
    vouch_{{ name }} as (
        select
            *,
            {{ vouch._text(keys or values) }} as row_key,
            {{ vouch._text(values) if keys and values else "'a row'" }} as vouch_row,
            row_number() {{ vouch._over({}, keys, values or keys) }} as vouch_copy
        from (select * from vouch_{{ first }} except all select * from vouch_{{ second }}) as vouch_surplus
    ),
    {% endfor %}

    vouch_differences as (
        select
            coalesce(extra.row_key, missing.row_key) as row_key,
            case
                when missing.vouch_copy is null then 'extra: ' || extra.vouch_row
                when extra.vouch_copy is null then 'missing'
                else 'changed: ' || extra.vouch_row
            end as observed,
            coalesce(missing.vouch_row, 'no row') as expected
        from vouch_extra as extra
        full join vouch_missing as missing
            on {% for column in keys %}extra.{{ column }} is not distinct from missing.{{ column }} and {% endfor %}
                {{ 'extra.vouch_copy = missing.vouch_copy' if keys else 'extra.vouch_copy = -missing.vouch_copy' }}
    )

    select row_key, observed, expected, 'fail' as status
    from vouch_differences
    where (select count(*) from vouch_differences)
        > {{ tolerance.limit }}{{ ' * (select count(*) from vouch_theirs)' if tolerance.of == 'rows' }}
    union all
    {% endif %}
    {{ vouch._rows(matched.faults, dict.fromkeys(['row_key', 'observed', 'expected', 'status'], 'string')) }}
{% endtest %}


{# The columns to compare, as ours to theirs, and a finding for each that only one side has. #}
{% macro _matched_columns(relation, to, columns, exclude) %}
    {% set pairs, faults = {}, [] %}
    {% if columns is mapping %}
        {% do pairs.update(columns) %}
    {% elif columns is not none %}
        {% for name in vouch._names('same_rows', 'columns', columns) %}
            {% do pairs.update({name: name}) %}
        {% endfor %}
    {% elif execute %}
        {% set left_out = vouch._names('same_rows', 'exclude', exclude) | map('lower') | list if exclude else [] %}
        {% set sides = [] %}
        {% for side in [relation, to] %}
            {% do sides.append(run_query('select * from ' ~ side ~ ' limit 0').column_names | map('lower') | reject('in', left_out) | list) %}
        {% endfor %}
        {% do vouch._expect(sides[0] or sides[1], 'same_rows', '`exclude` leaves no column to compare.') %}
        {% for name in (sides[0] + sides[1]) | unique %}
            {% if name in sides[0] and name in sides[1] %}
                {% do pairs.update({name: name}) %}
            {% else %}
                {% do faults.append({
                    'row_key': name, 'status': 'fail', 'expected': 'the same columns on both sides',
                    'observed': 'extra column' if name in sides[0] else 'missing column',
                }) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {% do return({'pairs': pairs, 'faults': faults}) %}
{% endmacro %}
