{# Each range runs forwards from `start` up to but not including `end`, and starts once all earlier
   ones have ended. With NULL allowed, a NULL end is a range that is still open. #}
{% macro no_overlaps(start=none, end=none, gaps='allowed', allow_empty=false) %}
    {% set options, types = vouch._rule_options('no_overlaps', kwargs) %}
    {% do vouch._expect_text('no_overlaps', 'start', start) %}
    {% do vouch._expect_text('no_overlaps', 'end', end) %}
    {% do vouch._expect_flag('no_overlaps', 'allow_empty', allow_empty) %}
    {% set operators = {'allowed': '>=', 'not_allowed': '=', 'required': '>'} %}
    {% do vouch._expect_one_of('no_overlaps', 'gaps', gaps, operators) %}
    {% set finite = vouch._finite(vouch._values([start, end], types), types) %}
    {% set first, last = vouch._sort_keys([start, end], types) %}
    {#- A range that is not finite gets a window of its own, so that it hides no fault of a neighbour. #}
    {% set earlier = vouch._over(
        vouch._together(options, types) + ([vouch._enclosed(finite) ~ ' is not false'] if finite != 'true' else []),
        [first, last],
        'rows between unbounded preceding and 1 preceding',
    ) %}
    {#- An open range ends after all others. Where the type has no such value, a second window counts them. #}
    {% set never = {
        'date': "date '9999-12-31'",
        'timestamp': vouch._moment('9999-12-31'),
        'instant': vouch._sql('to_instant', vouch._moment('9999-12-31')),
        'integer': '9223372036854775807',
    }.get(types.get(last)) %}
    {% set latest_end %}max({% if never %}coalesce({{ last }}, {{ never }}){% else %}{{ last }}{% endif %}) {{ earlier }}{% endset %}
    {% set open_ranges %}count(case when {{ last }} is null then 1 end) {{ earlier }}{% endset %}
    {% set windows = {'vouch_latest_end': latest_end} if never else {'vouch_latest_end': latest_end, 'vouch_open_ranges': open_ranges} %}
    {% set follows %}
        {{ first }} {{ '<=' if allow_empty else '<' }} {{ last }}
        and (vouch_latest_end is null or {{ first }} {{ operators[gaps] }} vouch_latest_end)
        {{ 'and vouch_open_ranges = 0' if not never }}
    {% endset %}
    {% do return(vouch._rule(
        'no_overlaps', options, types, [start, end], vouch._unless_null([first], vouch._and([follows | trim, finite])),
        windows=windows,
        reads=[start, end],
        expected='a range that runs forwards and overlaps no other' ~ ('' if gaps == 'allowed' else ', with gaps ' ~ gaps.replace('_', ' ')),
        remedy='Close the earlier range where the next one starts.',
        fault='overlapping',
    )) %}
{% endmacro %}


{% test no_overlaps(model, start=none, end=none, gaps='allowed', allow_empty=false) %}
    {% set rule = vouch.no_overlaps(start, end, gaps, allow_empty, **vouch._rule_arguments('no_overlaps', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
