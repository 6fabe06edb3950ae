{# A source's own `freshness` as a test, so that `dbt build` enforces it, against the injectable
   clock. Past warn_after it warns, and past error_after it stops. An empty source stops too,
   unless its meta says that it is optional. #}
{% test source_fresh(model, timezone=none, working_days=none, holidays=none, holiday_column=none) %}
    {% set options = vouch._options('source_fresh', kwargs, []) %}
    {% do vouch._declare('source_fresh', options, {
        'tier': 'stop', 'has_verdicts': true, 'has_tiers': true, 'is_measured': true, 'unit': 'minute',
        'description': 'The source has rows, and was loaded within its freshness limits.',
        'remedy': 'Find out why the feed has stopped, and load a new delivery of this table.',
    }) %}
    {% do vouch._warn_when_undecided() %}
    {% do vouch._fail_on_stop_rows() %}
    {% set zone = vouch._zone('source_fresh', timezone) %}
    {% set calendar = vouch._calendar('source_fresh', working_days, holidays, holiday_column) %}
    {% if execute %}
        {% set source = vouch._node_under_test() %}
        {% set limits, loaded = vouch._freshness_limits(source), vouch._load_times(source, model) %}
        {% do vouch._expect(limits and loaded, 'source_fresh',
            source.name ~ ' must be a source with `freshness`, and `loaded_at_field` or `loaded_at_query`.') %}
        {% set sql %}
            {{ vouch._ages(loaded.relation, loaded.column, loaded.types, limits.values() | min, zone, calendar, {}) | trim }},

            tiered as (
                select
                    *,
                    case
                        when {{ 'measured <= ' ~ limits.error_after if 'error_after' in limits else 'measured is not null' }} then 'go'
                        else 'stop'
                    end as tier
                from judged
            ),

            verdicts as (
                select
                    row_key,
                    observed,
                    expected || case when tier = 'stop' then ', and now stops' else '' end as expected,
                    case
                        when passes then 'pass'
                        {% if vouch._meta(source).get('optional') %}
                        when not exists (select 1 from {{ model }}) then 'no_data'
                        {% endif %}
                        else 'fail'
                    end as status,
                    measured,
                    tier
                from tiered
            )

            select *
            from verdicts
            {{ vouch._findings_filter() }}
        {% endset %}
        {% do return(vouch._laid_out(sql)) %}
    {% endif %}
{% endtest %}


{# Where a source's load times are, as dbt reads them: its query, else its column under the filter. #}
{% macro _load_times(source, relation) %}
    {% set query = source.get('loaded_at_query') or source.config.get('loaded_at_query') %}
    {% if query %}
        {% set parts = [] %}
        {% for part in modules.re.split('[{][{]-? *this *-?[}][}]', query) %}
            {% do parts.append(render(part)) %}
        {% endfor %}
        {% set loaded = vouch._enclosed((parts | join(relation | string)).strip().rstrip(';')) %}
        {% do return({'relation': '(select ' ~ loaded ~ ' as loaded_at) as loaded', 'column': 'loaded_at', 'types': {}}) %}
    {% elif not source.get('loaded_at_field') %}
        {% do return(none) %}
    {% endif %}
    {% set types, filter = vouch._types_of(relation), (source.get('freshness') or {}).get('filter') %}
    {% do return({
        'relation': vouch._table(relation, 'filtered', filter) if filter else relation,
        'column': vouch._columns_among([source.loaded_at_field.strip('"`')], types) | first | default(vouch._enclosed(source.loaded_at_field)),
        'types': types,
    }) %}
{% endmacro %}
