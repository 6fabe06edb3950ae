{# A date, a timestamp or ISO text as a zoneless UTC timestamp, whatever the session's time zone.
   A value that carries no zone is read in `zone`. #}
{% macro _utc(value, zone=none) %}
    {% set zoneless = 'cast(' ~ value ~ ' as ' ~ vouch._sql('timestamp') ~ ')' %}
    {% do return(vouch._sql('utc', value, vouch._sql('convert_zone', zoneless, vouch.literal(zone), "'UTC'") if zone else zoneless)) %}
{% endmacro %}


{% macro _wall_time(utc, zone) %}
    {% do return(vouch._sql('convert_zone', utc, "'UTC'", vouch.literal(zone)) if zone else '(' ~ utc ~ ')') %}
{% endmacro %}


{% macro _length_of(period) %}
    {% do return('3 month' if period == 'quarter' else '1 ' ~ period) %}
{% endmacro %}


{# A whole entry of a select list: one row for each period from `first` to `last`, both included,
   as a zoneless timestamp or as `type`. #}
{% macro each_period(first, last, period, type=none) %}
    {% do return(vouch._sql('each_period', first, last, vouch._length_of(period), type or vouch._sql('timestamp'))) %}
{% endmacro %}
