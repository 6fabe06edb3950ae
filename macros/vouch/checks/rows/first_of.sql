{# No earlier valid row has this key, so the first survives and its repeats fail. In apply_rules, a
   row that another rule quarantines is not valid, and leaves its key free for a repair. One rule on
   an event's id and one on its grain tell a redelivery from a conflict. A row that meets
   `unless` passes, and still holds the key against later rows. #}
{% macro first_of(columns=none, order_by=none, unless=none) %}
    {% set options, types = vouch._rule_options('first_of', kwargs) %}
    {% set columns = vouch._names('first_of', 'columns', columns) %}
    {% set order_by = vouch._names('first_of', 'order_by', order_by) %}
    {% do vouch._expect_text('first_of', 'unless', unless) if unless is not none %}
    {% set key = vouch._values(columns, types) %}
    {% set earlier = vouch._over(
        vouch._together(options, types) + key, vouch._sort_keys(order_by, types), 'rows between unbounded preceding and 1 preceding'
    ) %}
    {% set passes %}
        {{ vouch._unless_null(key, 'vouch_earlier_rows = 0') }}
        {% if unless %}
        or {{ vouch._enclosed(unless) }} is true
        {% endif %}
    {% endset %}
    {% do return(vouch._rule(
        'first_of', options, types, columns, passes,
        windows={'vouch_earlier_rows': 'count(case when vouch_is_valid then 1 end) ' ~ earlier},
        reads=columns + order_by,
        claims=true,
        expected='a key that no earlier valid row has',
        remedy='Stop the repeats at the source. The first row was kept.',
        fault='duplicate',
        scope='aggregate',
    )) %}
{% endmacro %}


{% test first_of(model, column_name=none, columns=none, order_by=none, unless=none) %}
    {% set rule = vouch.first_of(columns or column_name, order_by, unless, **vouch._rule_arguments('first_of', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
