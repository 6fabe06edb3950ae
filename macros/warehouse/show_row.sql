{# A post-hook that prints a one-row model in dbt's output. #}
{% macro show_row() %}
    {% if execute and flags.WHICH in ['build', 'run'] %}
        {% set figures = [] %}
        {% for name, value in run_query('select * from ' ~ this).rows[0].items() if not name.startswith('_') %}
            {% do figures.append(name ~ ' ' ~ value) %}
        {% endfor %}
        {% do log(this.identifier ~ ': ' ~ figures | join(', '), info=true) %}
    {% endif %}
{% endmacro %}
