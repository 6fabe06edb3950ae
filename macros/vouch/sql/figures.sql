{# Numbers as text that people read. #}

{% macro _count(value) %}
    {% do return(vouch._sql('grouped', value, 0)) %}
{% endmacro %}


{% macro _amount(value) %}
    {% do return(vouch._sql('grouped', value, 2)) %}
{% endmacro %}


{% macro _percent(share) %}
    {% do return(vouch._sql('grouped', '100e0 * ' ~ share, 1) ~ " || '%'") %}
{% endmacro %}


{% macro _duration(hours) %}
    case
        when abs({{ hours }}) < 72 then {{ vouch._count(hours) }} || ' hours'
        else {{ vouch._count('(' ~ hours ~ ') / 24') }} || ' days'
    end
{% endmacro %}
