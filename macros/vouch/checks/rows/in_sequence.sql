{# In the order of `order_by`, each value follows the one before: it is `operator` to it, or exactly
   `step` more. With a step and no order, the sorted values have no gaps or repeats. #}
{% macro in_sequence(column=none, order_by=none, operator=none, step=none) %}
    {% set options = vouch._rule_options('in_sequence', kwargs) %}
    {% do vouch._expect_text('in_sequence', 'column', column) %}
    {% do vouch._expect((operator is none) != (step is none), 'in_sequence', 'give either `operator` or `step`.') %}
    {% do vouch._expect(order_by or step is not none, 'in_sequence', '`operator` needs `order_by`.') %}
    {% if step is none %}
        {% do vouch._expect_one_of('in_sequence', 'operator', operator, ['>', '>=', '<', '<=']) %}
    {% elif step is string %}
        {% do vouch._expect(modules.re.fullmatch('[0-9]+ (second|minute|hour|day|week|month|year)s?', step), 'in_sequence',
            "`step` must be a number, or an interval such as '1 day'.") %}
    {% else %}
        {% do vouch._expect_number('in_sequence', 'step', step) %}
    {% endif %}

    {% set value = vouch._column(column) %}
    {% set order = vouch._columns(vouch._names('in_sequence', 'order_by', order_by)) if order_by else [] %}
    {% set falls = operator in ['<', '<='] or step is number and step < 0 %}
    {#- Rows that cannot be judged get a window of their own, so that they hide no fault of a neighbour. #}
    {% set is_usable = vouch._unless_null([value] + order, vouch._finite([value])) %}
    {% set previous = 'lag(' ~ value ~ ') ' ~ vouch._over(options, [is_usable], order + [value ~ (' desc' if falls else '')]) %}
    {% set follows = value ~ ' ' ~ operator ~ ' ' ~ previous if operator else vouch._comparison(
        'in_sequence', value, '=', '(' ~ previous ~ ' + ' ~ ("interval '" ~ step ~ "'" if step is string else step) ~ ')') %}
    {% do return(vouch._rule('in_sequence', options, [column], is_usable ~ ' and (' ~ previous ~ ' is null or ' ~ follows
        ~ ' or (' ~ is_usable ~ ') is null)',
        (operator ~ ' the value before') if operator else 'the value before plus ' ~ step,
        remedy='Find the missing, repeated or misplaced row.', fault='misordered', scope='aggregate',
        observed=vouch._text([value]) ~ " || ' after ' || " ~ vouch._text([previous]))) %}
{% endmacro %}


{% test in_sequence(model, column_name=none, order_by=none, operator=none, step=none) %}
    {{ vouch._row_test(model, vouch.in_sequence(column_name, order_by, operator, step, **vouch._rule_arguments('in_sequence', kwargs)), kwargs.get('key')) }}
{% endtest %}
