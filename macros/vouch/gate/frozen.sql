{# A view shows other rows whenever its source changes. So `vouch build` copies a published view as
   soon as it is built, and that copy is what the gate compares and what analysts get. The var
   vouch_frozen has the name of each copy, by its model's id. #}
{% macro _new_rows_of(node) %}
    {% set copy = var('vouch_frozen', {}).get(node.unique_id) %}
    {% do return(vouch._store('baseline', copy) | string if copy else node.relation_name) %}
{% endmacro %}
