{# A measure stays inside the range that it had over the last `window` versions that passed, widened
   by the share `max_change` or by the amount `within`, whichever is more. `version` is a column
   that numbers the loads, of which the latest is measured; without it every run is a version. #}
{% test stays_steady(
    model, column_name=none, columns=none, measure=none, expression=none,
    max_change=0, within=0, version=none, min_history=5, window=10
) %}
    {% set options = vouch._options('stays_steady', kwargs, ['tolerance']) %}
    {% set share = vouch._share('stays_steady', 'max_change', max_change, below=none) %}
    {% for argument, value, least in [('within', within, 0), ('min_history', min_history, 1), ('window', window, min_history)] %}
        {% do vouch._expect_number('stays_steady', argument, value, least) %}
    {% endfor %}
    {% set values = [] %}
    {% for column in (vouch._names('stays_steady', 'columns', columns) if columns else [column_name]) %}
        {% do values.append(vouch._measure('stays_steady', column, measure, expression)) %}
    {% endfor %}
    {% set this_version = 'cast(max(' ~ vouch._column(version) ~ ') as string)' if version
        else '(select cast(count(*) + 1 as string) from ' ~ vouch._store('quality', 'runs') ~ ')' %}
    {% set judged %}
        with vouch_measures as (
            select
                {% for value in values %}cast({{ value.sql }} as double) as vouch_{{ loop.index }}, {% endfor %}
                coalesce({{ this_version }}, 'none') as vouch_version
            from {{ vouch._table(model, 'vouch_input') }}
            {% if version %}where {{ vouch._column(version) }} = (select max({{ vouch._column(version) }}) from {{ model }}){% endif %}
        ),

        vouch_now as (
            {% for value in values %}
            {{ 'union all' if not loop.first }}
            select {{ vouch.literal(value.words ~ ' in version ') }} as vouch_label, vouch_version, vouch_{{ loop.index }} as vouch_value
            from vouch_measures
            {% endfor %}
        ),

        vouch_versions as (
            select row_key, min(vouch_age) as vouch_age, cast(min_by(observed, vouch_age) as double) as vouch_was
            from ({{ vouch._earlier_measurements('stays_steady') }}) as vouch_runs
            group by row_key
        ),

        {# A version that has passed is no part of its own history. #}
        vouch_ranges as (
            select vouch_label, count(*) as vouch_history, min(vouch_was) as vouch_low, max(vouch_was) as vouch_high
            from (
                select vouch_label, vouch_was, row_number() over (partition by vouch_label order by vouch_age) as vouch_recency
                from vouch_now
                inner join vouch_versions on left(row_key, length(vouch_label)) = vouch_label and row_key <> vouch_label || vouch_version
                where {{ vouch._finite(['vouch_was']) }}
            ) as vouch_earlier
            where vouch_recency <= {{ window }}
            group by vouch_label
        )

        select
            vouch_label || vouch_version as row_key,
            round(vouch_value, 6) as observed,
            round(vouch_low, 6) || ' to ' || round(vouch_high, 6) as expected,
            vouch_value as measured,
            vouch_value between vouch_low - 1e-6 and vouch_high + 1e-6 as passes,
            coalesce(vouch_history >= {{ min_history }}, false) as has_baseline
        from vouch_now
        left join (
            select
                vouch_label,
                vouch_history,
                vouch_low - greatest({{ share }} * abs(vouch_low), {{ within }}) as vouch_low,
                vouch_high + greatest({{ share }} * abs(vouch_high), {{ within }}) as vouch_high
            from vouch_ranges
        ) as vouch_limits using (vouch_label)
    {% endset %}
    {{ vouch._verdicts('stays_steady', options, judged, {
        'basis': 'temporal', 'keeps_history': true, 'is_measured': true, 'counts_rows': measure == 'row_count',
        'description': 'The ' ~ (measure or expression).replace('_', ' ') ~ ' stays close to its history.',
        'remedy': 'Check that the export is whole. If the change is real, waive it.',
    }) }}
{% endtest %}
