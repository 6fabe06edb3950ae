{# In the order of `order_by`, each value follows the one before: it is `operator` to it, or exactly
   `step` more. With a step and no order, the sorted values have no gaps or repeats. #}
{% macro in_sequence(column=none, order_by=none, operator=none, step=none) %}
    {% set options, types = vouch._rule_options('in_sequence', kwargs) %}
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

    {% set order_by = vouch._names('in_sequence', 'order_by', order_by) if order_by else [] %}
    {% set value = vouch._value(column, types) %}
    {% set needed, finite = [value] + vouch._values(order_by, types), vouch._finite([value], types) %}
    {% set falls = operator in ['<', '<='] or step is number and step < 0 %}
    {#- Rows that cannot be judged get a window of their own, so that they hide no fault of a neighbour.
        Sorted by the value alone, NULLs come last anyway. #}
    {% set is_usable = [vouch._unless_null(needed, finite)] if order_by or finite != 'true' else [] %}
    {% set last_key %}{{ vouch._sortable(value, types) }}{{ ' desc' if falls }}{% endset %}
    {% set in_order = vouch._over(vouch._together(options, types) + is_usable, vouch._sort_keys(order_by, types) + [last_key]) %}
    {% set previous %}lag({{ value }}) {{ in_order }}{% endset %}
    {% set next %}(vouch_previous + {% if step is string %}interval '{{ step }}'{% else %}{{ step }}{% endif %}){% endset %}
    {% do types.update({next: types[value], 'vouch_previous': types[value]}) if value in types %}
    {% set follows -%}
        (vouch_previous is null or {% if operator -%}
            {{ vouch._sortable(value, types) }} {{ operator }} vouch_previous
        {%- else -%}
            {{ vouch._comparison('in_sequence', value, '=', next, types) }}
        {%- endif %})
    {%- endset %}
    {% set observed -%}
        {{ vouch._text([value], types) }}
        || ' after ' || {{ vouch._text(['vouch_previous'], types) }}
    {%- endset %}
    {% do return(vouch._rule(
        'in_sequence', options, types, [column], vouch._unless_null(needed, vouch._and([follows, finite])),
        windows={'vouch_previous': previous},
        reads=[column] + order_by,
        observed=observed,
        expected=(operator ~ ' the value before') if operator else 'the value before plus ' ~ step,
        remedy='Find the missing, repeated or misplaced row.',
        fault='misordered',
        scope='aggregate',
    )) %}
{% endmacro %}


{% test in_sequence(model, column_name=none, order_by=none, operator=none, step=none) %}
    {% set rule = vouch.in_sequence(
        column_name, order_by, operator, step, **vouch._rule_arguments('in_sequence', model, kwargs)
    ) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
