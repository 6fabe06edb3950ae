{# The value is at most `spread` interquartile ranges outside the middle half. Quartiles, unlike a
   mean and deviation, are not dragged along by the outlier that is being judged. #}
{% macro no_outliers(column=none, spread=3) %}
    {% set options, types = vouch._rule_options('no_outliers', kwargs) %}
    {% do vouch._expect_text('no_outliers', 'column', column) %}
    {% do vouch._expect_number('no_outliers', 'spread', spread, least=0) %}
    {% set value = vouch._value(column, types) %}
    {% set finite = vouch._finite([value], types) %}
    {% set within %}
        {{ value }} between vouch_lower_quartile - {{ spread }} * (vouch_upper_quartile - vouch_lower_quartile)
        and vouch_upper_quartile + {{ spread }} * (vouch_upper_quartile - vouch_lower_quartile)
    {% endset %}
    {% do return(vouch._rule(
        'no_outliers', options, types, [column], vouch._and([within | trim, finite]),
        summary={
            'keys': vouch._together(options, types),
            'where': finite if finite != 'true',
            'aggregates': {
                'vouch_lower_quartile': vouch._sql('quantile', value, 0.25),
                'vouch_upper_quartile': vouch._sql('quantile', value, 0.75),
            },
        },
        reads=[column],
        expected='within ' ~ spread ~ ' interquartile ranges of the middle half',
        remedy='Check the value at the source. Look for a wrong unit or a misplaced decimal point.',
        fault='outlying',
    )) %}
{% endmacro %}


{% test no_outliers(model, column_name=none, spread=3) %}
    {% set rule = vouch.no_outliers(column_name, spread, **vouch._rule_arguments('no_outliers', model, kwargs)) %}
    {% do return(vouch._row_test(model, rule, kwargs)) %}
{% endtest %}
