{# No earlier valid row has this key, so the first survives and its repeats fail. In apply_rules, a
   row that another rule quarantines is not valid, and leaves its key free for a repair. One rule on
   an event's id and one on its grain tell a redelivery from a conflict. A row that meets
   `unless` passes, and still holds the key against later rows. #}
{% macro first_of(columns=none, order_by=none, unless=none) %}
    {% set options = vouch._rule_options('first_of', kwargs) %}
    {% set columns = vouch._names('first_of', 'columns', columns) %}
    {% set key = vouch._columns(columns) %}
    {% set earlier = vouch._over(options, key, vouch._columns(vouch._names('first_of', 'order_by', order_by)),
        'rows between unbounded preceding and 1 preceding') %}
    {% set passes = vouch._unless_null(key, 'count(case when vouch_is_valid then 1 end) ' ~ earlier ~ ' = 0') %}
    {% if unless is not none %}
        {% do vouch._expect_text('first_of', 'unless', unless) %}
        {% set passes = '(' ~ passes ~ ' or coalesce((' ~ unless ~ '\n), false))' %}
    {% endif %}
    {% do return(vouch._rule('first_of', options, columns, passes, 'a key that no earlier valid row has',
        remedy='Stop the repeats at the source. The first row was kept.', fault='duplicate', scope='aggregate',
        claims=true)) %}
{% endmacro %}


{% test first_of(model, column_name=none, columns=none, order_by=none, unless=none) %}
    {{ vouch._row_test(model, vouch.first_of(columns or column_name, order_by, unless, **vouch._rule_arguments('first_of', kwargs)), kwargs.get('key')) }}
{% endtest %}
