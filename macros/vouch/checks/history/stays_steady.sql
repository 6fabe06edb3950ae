{# A measure stays inside the range that it had over the last `window` versions that passed, widened
   by the share `max_change` or by the amount `within`, whichever is more. `version` is a column
   that numbers the loads, of which the latest is measured; without it every run is a version. #}
{% test stays_steady(
    model, column_name=none, columns=none, measure=none, expression=none,
    max_change=0, within=0, version=none, min_history=5, window=10
) %}
    {% set options = vouch._options('stays_steady', kwargs, ['tolerance', 'unit']) %}
    {% set share = vouch._share('stays_steady', 'max_change', max_change, below=none) %}
    {% for argument, value, least in [('within', within, 0), ('min_history', min_history, 1), ('window', window, min_history)] %}
        {% do vouch._expect_number('stays_steady', argument, value, least) %}
    {% endfor %}
    {% set types, values = vouch._types_of(model), [] %}
    {% for column in (vouch._names('stays_steady', 'columns', columns) if columns else [column_name]) %}
        {% do values.append(vouch._measure('stays_steady', column, types, measure, expression)) %}
    {% endfor %}
    {% set version = vouch._value(version, types) if version else none %}
    {% set this_version = 'max(' ~ version ~ ')' if version else '(select count(*) + 1 from ' ~ vouch._store('quality', 'runs') ~ ')' %}
    {% set judged %}
        with measures as (
            select
                {% for value in values %}
                {{ vouch._as_double(value.sql) }} as measure_{{ loop.index }},
                {% endfor %}
                coalesce({{ vouch._as_text(this_version) }}, 'none') as this_version
            from {{ model }}
            {% if version %}
            where {{ version }} = (select max({{ version }}) from {{ model }})
            {% endif %}
        ),

        latest as (
            {% for value in values %}
            {{ 'union all' if not loop.first }}
            select {{ vouch.literal(value.words ~ ' in version ') }} as label, this_version, measure_{{ loop.index }} as measured
            from measures
            {% endfor %}
        ),

        earlier_runs as (
            {{ vouch._earlier_measurements('stays_steady') }}
        ),

        versions as (
            select
                row_key,
                runs_ago,
                {{ vouch._as_double('observed') }} as was,
                row_number() over (partition by row_key order by runs_ago) as times_seen
            from earlier_runs
        ),

        {# A version that has passed is no part of its own history. #}
        earlier_versions as (
            select
                label,
                was,
                row_number() over (partition by label order by runs_ago) as versions_ago
            from latest
            inner join versions on left(row_key, length(label)) = label and row_key <> label || this_version
            where times_seen = 1 and coalesce({{ vouch._finite(['was'], {'was': 'float'}) }}, true)
        ),

        limits as (
            select
                label,
                count(*) as history,
                min(was) - greatest({{ share }} * abs(min(was)), {{ within }}) as low,
                max(was) + greatest({{ share }} * abs(max(was)), {{ within }}) as high
            from earlier_versions
            where versions_ago <= {{ window }}
            group by label
        ),

        judged as (
            select
                label || this_version as row_key,
                {{ vouch._sql('round', 'measured', 6) }} as observed,
                {{ vouch._sql('round', 'low', 6) }} || ' to ' || {{ vouch._sql('round', 'high', 6) }} as expected,
                measured,
                measured between low - 1e-6 and high + 1e-6 as passes,
                history >= {{ min_history }} as has_baseline
            from latest
            left join limits using (label)
        )
    {% endset %}
    {% do return(vouch._verdicts('stays_steady', options, judged, {
        'basis': 'temporal', 'keeps_history': true, 'counts_rows': measure == 'row_count',
        'is_measured': values | length == 1, 'unit': vouch._unit_of(measure),
        'description': 'The ' ~ (measure or expression).replace('_', ' ') ~ ' stays close to its history.',
        'remedy': 'Check that the export is whole. If the change is real, waive it.',
    })) %}
{% endtest %}
