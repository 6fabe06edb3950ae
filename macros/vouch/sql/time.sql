{# A date, a timestamp or ISO text as a zoneless UTC timestamp, whatever the session's time zone.
   A value that carries no zone is read in `zone`. #}
{% macro _utc(value, zone=none, types={}) %}
    {% set family = types.get(value) %}
    {% if family == 'instant' %}
        {% do return(vouch._sql('from_instant', value)) %}
    {% endif %}
    {% set zoneless = value if family == 'timestamp' else vouch._sql('zoneless', value) %}
    {% set zoneless = vouch._sql('convert_zone', zoneless, vouch.literal(zone), "'UTC'") if zone else zoneless %}
    {% if family in ['timestamp', 'date'] %}
        {% do return(zoneless) %}
    {% endif %}
    {% set either %}
        case
            when {{ vouch._sql('has_zone', value) }}
            then {{ vouch._sql('from_instant', value) }}
            else {{ zoneless }}
        end
    {% endset %}
    {% do return(either | trim) %}
{% endmacro %}


{# A time compared with one in UTC. Where it can, this converts the latter, and so spares each row. #}
{% macro _compares_in_time(value, operator, utc, zone, types) -%}
    {% if types.get(value) == 'instant' -%}
        {{ value }} {{ operator }} {{ vouch._sql('to_instant', utc) }}
    {%- else -%}
        {{ value if types.get(value) == 'date' and not zone else vouch._utc(value, zone, types) }} {{ operator }} {{ utc }}
    {%- endif %}
{%- endmacro %}


{% macro _wall_time(utc, zone) %}
    {% do return(vouch._sql('convert_zone', utc, "'UTC'", vouch.literal(zone)) if zone else utc) %}
{% endmacro %}


{# ISO text, or a date or time from YAML, as a literal in UTC. None for any other value. #}
{% macro _moment(value) %}
    {% if not modules.re.fullmatch(vouch._timestamp_pattern(), value | string) %}
        {% do return(none) %}
    {% endif %}
    {% set moment = modules.datetime.datetime.fromisoformat(value | string) %}
    {% if moment.tzinfo %}
        {% set moment = moment.astimezone(modules.pytz.utc).replace(tzinfo=none) %}
    {% endif %}
    {% do return(vouch._sql('timestamp') ~ " '" ~ moment.isoformat(' ') ~ "'") %}
{% endmacro %}


{% macro _zone(kind, timezone) %}
    {% do vouch._expect(timezone is none or timezone in modules.pytz.all_timezones_set, kind,
        '`timezone` must be a name such as Asia/Tokyo.') %}
    {% do return(timezone) %}
{% endmacro %}


{% macro _length_of(period) %}
    {% do return('3 month' if period == 'quarter' else '1 ' ~ period) %}
{% endmacro %}


{# A whole entry of a select list: one row for each period from `first` to `last`, both included,
   as a zoneless timestamp or as `type`. #}
{% macro each_period(first, last, period, type=none) %}
    {% do return(vouch._sql('each_period', first, last, vouch._length_of(period), type or vouch._sql('timestamp'))) %}
{% endmacro %}
