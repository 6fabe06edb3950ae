{# Where this project changes dbt-spark's behaviour. #}

{# Without Delta, Spark has no constraints, so the table is asked whether it keeps its contract. #}
{% macro spark__persist_constraints(relation, model) %}
    {% set promises = [] %}
    {% for owner in [model] + model.columns.values() | list if config.get('contract').enforced %}
        {% for constraint in owner.constraints %}
            {% if constraint.type not in ['not_null', 'check'] %}
                {% do exceptions.raise_compiler_error('Spark cannot enforce a ' ~ constraint.type ~ ' constraint. Use a test.') %}
            {% endif %}
            {% do promises.append(constraint.expression if constraint.type == 'check' else vouch._column(owner.name) ~ ' is not null') %}
        {% endfor %}
    {% endfor %}
    {% if promises %}
        {% set query %}
            select case {% for promise in promises %}when not ({{ promise }}) then {{ vouch.literal(promise) }} {% endfor %}end as broken
            from {{ relation }}
        {% endset %}
        {% set broken = run_query('select max(broken) from (' ~ query ~ ') as promises').rows[0][0] %}
        {% if broken %}
            {% do exceptions.raise_compiler_error(model.name ~ ' has a row that breaks its contract: ' ~ broken) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# What is published is a folder of files, so a view is stored too. #}
{% materialization view, adapter='spark' %}
    {% do return(materialization_table_spark()) %}
{% endmaterialization %}


{# dbt-spark's session puts a seed's text into SQL without quoting it. #}
{% macro spark__create_csv_table(model, agate_table) %}
    {% set sql %}
        create table {{ this }} as {{ vouch._rows(agate_table.rows, dict.fromkeys(agate_table.column_names, 'string')) }}
    {% endset %}
    {% call statement('_') %}{{ sql }}{% endcall %}
    {% do return(sql) %}
{% endmacro %}


{% macro spark__load_csv_rows(model, agate_table) %}
    {% do return('') %}
{% endmacro %}
