{# The whole value matches a regular expression or a named format; with `negate`, it does not. #}
{% macro matches(column=none, pattern=none, format=none, negate=false) %}
    {% set options, types = vouch._rule_options('matches', kwargs) %}
    {% do vouch._expect_text('matches', 'column', column) %}
    {% do vouch._expect_flag('matches', 'negate', negate) %}
    {% do vouch._expect((pattern is none) != (format is none), 'matches', 'give either `pattern` or `format`.') %}
    {% set label = '[\\pL\\pN]([\\pL\\pN-]*[\\pL\\pN])?' %}
    {% set word = "[\\pL\\pN!#$%&'*+/=?^_`{|}~-]+" %}
    {% set formats = {
        'email': word ~ '([.]' ~ word ~ ')*@(' ~ label ~ '[.])+\\pL[\\pL\\pN-]+',
        'uuid': '[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}',
        'url': '(?i)https?://' ~ label ~ '([.]' ~ label ~ ')*(:[0-9]{1,5})?([/?#][^\\s]*)?',
        'lower_case': '[^\\p{Lu}\\p{Lt}]*',
        'upper_case': '[^\\p{Ll}\\p{Lt}]*',
    } %}
    {% if format is none %}
        {% do vouch._expect(pattern is string and pattern, 'matches', '`pattern` must be text.') %}
    {% else %}
        {% do vouch._expect_one_of('matches', 'format', format, formats) %}
    {% endif %}
    {% set matched = vouch._full_match(vouch._as_text(vouch._value(column, types), types), pattern or formats[format]) %}
    {% set negation = 'not ' if negate else '' %}
    {% do return(vouch._rule(
        'matches', options, types, [column], negation ~ matched,
        expected=negation ~ 'of the form ' ~ (pattern or format),
        remedy='Correct the value at the source.',
    )) %}
{% endmacro %}


{% test matches(model, column_name=none, pattern=none, format=none, negate=false) %}
    {% set rule = vouch.matches(column_name, pattern, format, negate, **vouch._rule_arguments('matches', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
