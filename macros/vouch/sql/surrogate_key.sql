{# A hash of the columns. Each value is prefixed with its length, so no separator, empty text or
   NULL can make two different keys collide. #}
{% macro surrogate_key(columns) %}
    {% set parts = [] %}
    {% for column in vouch._columns(vouch._names('surrogate_key', 'columns', columns)) %}
        {% set text = vouch._as_text(column) %}
        {% set part %}coalesce({{ vouch._as_text('length(' ~ text ~ ')') }} || ':' || {{ text }}, '-'){% endset %}
        {% do parts.append(part) %}
    {% endfor %}
    {% do return('md5(' ~ parts | join(' || ') ~ ')') %}
{% endmacro %}
