{# The clock, as a zoneless UTC timestamp: the var vouch_as_of, else now. The var is not read
   while dbt parses, so a var that follows an environment variable does not cause a new parse. #}
{% macro now() %}
    {% set as_of = var('vouch_as_of', none) if execute else none %}
    {% if not as_of %}
        {% do return(vouch._sql('now')) %}
    {% endif %}
    {% do vouch._expect(
        modules.re.fullmatch(vouch._timestamp_pattern(), as_of | string), 'now',
        'the var vouch_as_of must be an ISO timestamp, such as 2026-09-21T08:20:00Z.',
    ) %}
    {% set moment = modules.datetime.datetime.fromisoformat(as_of | string) %}
    {% if moment.tzinfo %}
        {% set moment = moment.astimezone(modules.pytz.utc).replace(tzinfo=none) %}
    {% endif %}
    {% do return(vouch._sql('timestamp') ~ " '" ~ moment.isoformat(' ') ~ "'") %}
{% endmacro %}
