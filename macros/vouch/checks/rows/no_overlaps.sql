{# Each range runs forwards from `start` up to but not including `end`, and starts once all earlier
   ones have ended. With NULL allowed, a NULL end is a range that is still open. #}
{% macro no_overlaps(start=none, end=none, gaps='allowed', allow_empty=false) %}
    {% set options = vouch._rule_options('no_overlaps', kwargs) %}
    {% do vouch._expect_text('no_overlaps', 'start', start) %}
    {% do vouch._expect_text('no_overlaps', 'end', end) %}
    {% do vouch._expect_flag('no_overlaps', 'allow_empty', allow_empty) %}
    {% set operators = {'allowed': '>=', 'not_allowed': '=', 'required': '>'} %}
    {% do vouch._expect_one_of('no_overlaps', 'gaps', gaps, operators) %}
    {% set first, last = vouch._columns([start, end]) %}
    {% set is_usable = vouch._unless_null([first], vouch._finite([first, last])) %}
    {% set earlier = vouch._over(options, [is_usable], [first, last], 'rows between unbounded preceding and 1 preceding') %}
    {% set passes %}
        {{ vouch._finite([first, last]) }}
        and {{ first }} {{ '<=' if allow_empty else '<' }} {{ last }}
        and coalesce({{ first }} {{ operators[gaps] }} max({{ last }}) {{ earlier }}, true)
        and count(*) {{ earlier }} = count({{ last }}) {{ earlier }}
    {% endset %}
    {% do return(vouch._rule('no_overlaps', options, [start, end], vouch._unless_null([first], passes),
        'a range that runs forwards and overlaps no other' ~ ('' if gaps == 'allowed' else ', with gaps ' ~ gaps.replace('_', ' ')),
        remedy='Close the earlier range where the next one starts.', fault='overlapping')) %}
{% endmacro %}


{% test no_overlaps(model, start=none, end=none, gaps='allowed', allow_empty=false) %}
    {{ vouch._row_test(model, vouch.no_overlaps(start, end, gaps, allow_empty, **vouch._rule_arguments('no_overlaps', kwargs)), kwargs.get('key')) }}
{% endtest %}
