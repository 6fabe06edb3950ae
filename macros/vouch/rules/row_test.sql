{# A generic test's arguments as its rule's: without `key`, and with the types of the model's columns. #}
{% macro _rule_arguments(kind, relation, given) %}
    {% set arguments = dict(given, vouch_types=vouch._types_of(relation)) %}
    {% do arguments.pop('key', none) %}
    {% for name in ['action', 'reason', 'flag'] if name in given %}
        {% do vouch._expect(false, kind, '`' ~ name ~ '` is for a rule in apply_rules, not for a test.') %}
    {% endfor %}
    {% do return(arguments) %}
{% endmacro %}


{# A rule as a generic test: one finding for each row that breaks it. A test that has a faster way to
   the rows gives `failing_rows`, CTEs of which the last has that name. #}
{% macro _row_test(relation, rule, given, failing_rows=none) %}
    {% do vouch._declare(rule.kind, rule.options, {
        'scope': rule.scope, 'columns': rule.columns, 'description': rule.description, 'remedy': rule.remedy,
        'allow_null': rule.get('allow_null', false), 'at_least': rule.get('at_least'),
    }) %}
    {% set key = vouch._names(rule.kind, 'key', given.key) if given.get('key') else vouch._grain() %}
    {% set tolerance, types = rule.get('tolerance'), rule.sql.types %}
    {% do vouch._expect(tolerance.of != 'amount', rule.kind, 'only a rule in apply_rules can tolerate a share of an amount.') if tolerance %}

    {#- Without a key, a finding shows the whole row, as it was before any column was added to it. #}
    {% set adds_columns = not failing_rows and (rule.sql.windows or rule.sql.helpers or rule.sql.has_own_window) %}
    {% set whole_row = {'vouch_row_key': vouch._sql('row_as_json', 'vouch_row')} if adds_columns and not key else {} %}
    {% set row_key = vouch._text(vouch._values(key, types), types) if key
        else 'vouch_row_key' if whole_row else vouch._sql('row_as_json', 'failing_rows') %}
    {% set groups = vouch._together(rule.options, types) if tolerance else [] %}

    {% set sql %}
        with {{ (failing_rows or vouch._failing_rows(relation, rule.sql, whole_row)) | trim }}{{ ',' if tolerance and groups }}

        {% if tolerance and groups %}
        {{ vouch._groups_over_tolerance(relation, groups, tolerance) }}
        {% endif %}

        select
            {{ row_key }} as row_key,
            {{ 'vouch_shown' if rule.sql.has_own_window else rule.sql.observed }} as observed,
            {{ vouch.literal(rule.expected) }} as expected,
            'fail' as status
        from failing_rows
        {% if tolerance and groups %}
        inner join groups_over_tolerance on {{ vouch._same(groups, vouch._numbered('vouch_group', groups)) }}
        {% elif tolerance %}
        where (select count(*) from failing_rows) > {{ vouch._allowed(tolerance, '(select count(*) from ' ~ relation ~ ')') }}
        {% endif %}
    {% endset %}
    {% do return(vouch._laid_out(sql)) %}
{% endmacro %}


{# A rule that is `absent_from` a table fails only on the rows that have no match there. #}
{% macro _failing_rows(relation, rule, whole_row) %}
    {% set added = dict(rule.windows, **dict(rule.helpers, **whole_row)) %}
    {% if added %}
    judged as (
        select
            vouch_row.*,
            {% for name, value in added.items() %}
            {{ value.replace('vouch_is_valid', 'true') }} as {{ name }}{{ ',' if not loop.last }}
            {% endfor %}
        from {{ vouch._table(relation, 'vouch_row') }}
        {{ 'cross join (select true as vouch_anchor) as anchor' if rule.helpers }}
    ),

    {% elif rule.summary %}
    summary as (
        {{ vouch._summary(rule.summary, relation) }}
    ),

    {% endif %}
    {% if rule.has_own_window %}
    flagged as (
        select
            *,
            {{ rule.observed }} as vouch_shown,
            {{ rule.fails }} as vouch_fails
        from {{ 'judged' if added else relation }}
    ),

    {% endif %}
    failing_rows as (
        {% if rule.summary %}
        select vouch_row.*
        from {{ vouch._table(relation, 'vouch_row') }}
        left join summary on {{ vouch._joins_summary(rule.summary, 'summary') }}
        {% else %}
        select *
        from {{ 'flagged' if rule.has_own_window else 'judged' if added else relation }}
        {% endif %}
        {% if rule.absent_from %}
        anti join {{ rule.absent_from.table }} on {{ rule.absent_from.match }}
        {% endif %}
        {% if rule.fails != 'true' %}
        where {{ 'vouch_fails' if rule.has_own_window else rule.fails }}
        {% endif %}
    )
{% endmacro %}


{% macro _groups_over_tolerance(relation, groups, tolerance) %}
    {% set names = vouch._numbered('vouch_group', groups) %}
    counted_rows as (
        select {% for group in groups %}{{ group }} as {{ names[loop.index0] }}, {% endfor %}1 as failing, 0 as judged
        from failing_rows
        {% if tolerance.of == 'rows' %}
        union all
        select {{ groups | join(', ') }}, 0, 1
        from {{ relation }}
        {% endif %}
    ),

    groups_over_tolerance as (
        select {{ names | join(', ') }}
        from counted_rows
        group by {{ names | join(', ') }}
        having sum(failing) > {{ vouch._allowed(tolerance, 'sum(judged)') }}
    )
{% endmacro %}


{# How much may fail, where `total` is how much was judged. #}
{% macro _allowed(tolerance, total) %}
    {% do return(tolerance.limit if tolerance.of == 'count' else vouch._decimal(tolerance.limit) ~ ' * ' ~ total) %}
{% endmacro %}


{# Whether the rows that meet `fails` are more than `tolerance` allows, among those of a window. #}
{% macro _exceeds(tolerance, fails, over, amount=none) %}
    {% set weight = 'abs(' ~ amount ~ ')' if tolerance.of == 'amount' else '1' %}
    {% set sql %}
        (
            sum(case when {{ fails }} then {{ weight }} else 0 end) {{ over }}
            > {{ vouch._allowed(tolerance, 'sum(' ~ weight ~ ') ' ~ over) }}
        ) is not false
    {% endset %}
    {% do return(sql | trim) %}
{% endmacro %}
