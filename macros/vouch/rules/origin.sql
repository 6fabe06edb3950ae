{# For apply_rules: the source table that a model's rows come from, which shares the model's key.
   The ledger then counts what was received there, and quarantined rows get their raw text.
   `amount`, `payload`, `file`, `line` and `loaded_at` name its columns, and `amount_type` is the type
   that `amount` is read as. `current` is a condition that is false for rows that a later delivery
   superseded or that mark a deletion, and `deleted` is true for the latter. #}
{% macro origin(
    source_name, table_name, amount=none, payload=none, file=none, line=none, loaded_at=none,
    current='true', amount_type='money', deleted='false'
) %}
    {% do source(source_name, table_name) %}
    {% do return({
        'is_origin': true, 'source_name': source_name, 'table_name': table_name,
        'amount': amount, 'payload': payload, 'file': file, 'line': line, 'loaded_at': loaded_at,
        'current': current, 'amount_type': amount_type, 'deleted': deleted,
    }) %}
{% endmacro %}
