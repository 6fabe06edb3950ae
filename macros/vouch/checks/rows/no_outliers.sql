{# The value is at most `spread` interquartile ranges outside the middle half. Quartiles, unlike a
   mean and deviation, are not dragged along by the outlier that is being judged. #}
{% macro no_outliers(column=none, spread=3) %}
    {% set options = vouch._rule_options('no_outliers', kwargs) %}
    {% do vouch._expect_text('no_outliers', 'column', column) %}
    {% do vouch._expect_number('no_outliers', 'spread', spread, least=0) %}
    {% set value = vouch._column(column) %}
    {% set finite = vouch._finite([value]) %}
    {% set usable = 'case when ' ~ finite ~ ' then ' ~ value ~ ' end' %}
    {% set low = vouch._sql('quantile', usable, 0.25) ~ ' ' ~ vouch._over(options) %}
    {% set high = vouch._sql('quantile', usable, 0.75) ~ ' ' ~ vouch._over(options) %}
    {% set reach = spread ~ ' * (' ~ high ~ ' - ' ~ low ~ ')' %}
    {% do return(vouch._rule('no_outliers', options, [column],
        finite ~ ' and ' ~ value ~ ' between ' ~ low ~ ' - ' ~ reach ~ ' and ' ~ high ~ ' + ' ~ reach,
        'within ' ~ spread ~ ' interquartile ranges of the middle half',
        remedy='Check the value at the source. Look for a wrong unit or a misplaced decimal point.', fault='outlying')) %}
{% endmacro %}


{% test no_outliers(model, column_name=none, spread=3) %}
    {{ vouch._row_test(model, vouch.no_outliers(column_name, spread, **vouch._rule_arguments('no_outliers', kwargs)), kwargs.get('key')) }}
{% endtest %}
