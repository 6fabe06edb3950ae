{# The clock, as a zoneless UTC timestamp: the var vouch_as_of, else now. The var is not read
   while dbt parses, so a var that follows an environment variable does not cause a new parse. #}
{% macro now() %}
    {% set as_of = var('vouch_as_of', none) if execute else none %}
    {% set moment = vouch._moment(as_of) if as_of else vouch._sql('now') %}
    {% do vouch._expect(moment, 'now', 'the var vouch_as_of must be an ISO timestamp, such as 2026-09-21T08:20:00Z.') %}
    {% do return(moment) %}
{% endmacro %}
