{# A source's own `freshness` as a test, so that `dbt build` enforces it, against the injectable
   clock. Past warn_after it warns, and past error_after it stops. An empty source stops too,
   unless its meta says that it is optional. #}
{% test source_fresh(model) %}
    {% set options = vouch._options('source_fresh', kwargs, []) %}
    {% do vouch._declare('source_fresh', options, {
        'tier': 'stop', 'has_verdicts': true, 'has_tiers': true, 'is_measured': true,
        'description': 'The source has rows, and was loaded within its freshness limits.',
        'remedy': 'Find out why the feed has stopped, and load a new delivery of this table.',
    }) %}
    {% do vouch._warn_when_undecided() %}
    {% do vouch._fail_on_stop_rows() %}
    {% if execute %}
        {% set source = vouch._node_under_test() %}
        {% set limits = vouch._freshness_limits(source) %}
        {% do vouch._expect(limits and source.get('loaded_at_field'), 'source_fresh',
            source.name ~ ' must be a source with `freshness` and `loaded_at_field`.') %}
        {% set relation = vouch._table(model, 'vouch_source', source.freshness.get('filter')) %}
        select * from (
            select
                row_key,
                observed,
                expected || case when tier = 'stop' then ', and now stops' else '' end as expected,
                case
                    when passes then 'pass'
                    when {{ vouch._meta(source).get('optional', false) | lower }} and not exists (select 1 from {{ model }}) then 'no_data'
                    else 'fail'
                end as status,
                measured,
                tier
            from (
                select
                    *,
                    case when {{ 'measured <= ' ~ limits.error_after if 'error_after' in limits else 'measured is not null' }}
                        then 'go' else 'stop' end as tier
                from ({{ vouch._lags(relation, '(' ~ source.loaded_at_field ~ ')', limits.values() | min, none, {}) }}) as vouch_lags
            ) as vouch_tiered
        ) as vouch_verdicts
        {{ vouch._findings_filter() }}
    {% endif %}
{% endtest %}
