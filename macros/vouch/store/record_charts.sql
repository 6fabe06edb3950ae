{# quality.charts: what the report draws, from `meta.charts` of the exposures. Only the declarations
   are kept. The report reads the figures from the models. #}
{% macro _record_charts() %}
    {% set charts = [] %}
    {% for exposure in graph.exposures.values() | sort(attribute='unique_id') if 'charts' in vouch._meta(exposure) %}
        {% set declared, models = vouch._meta(exposure).charts, [] %}
        {% do vouch._expect_list('report: the exposure ' ~ exposure.name, 'charts', declared) %}
        {% for id in exposure.depends_on.nodes if id.startswith(('model.', 'snapshot.')) and id in graph.nodes %}
            {% do models.append(vouch._relation_name(graph.nodes[id])) %}
        {% endfor %}
        {% for chart in declared %}
            {% do vouch._expect_chart('report: chart ' ~ loop.index ~ ' of the exposure ' ~ exposure.name, chart, models) %}
            {% do charts.append({'chart_number': charts | length + 1, 'exposure': exposure.name, 'declaration': tojson(chart)}) %}
        {% endfor %}
    {% endfor %}
    {% do vouch._replace('quality', 'charts', vouch._rows(charts, {'chart_number': 'bigint', 'exposure': 'string', 'declaration': 'string'})) %}
{% endmacro %}


{# `models` are those that the chart's exposure depends on. #}
{% macro _expect_chart(place, chart, models) %}
    {% set kinds = {
        'bars': {'required': ['total', 'verified', 'at_risk'], 'optional': ['is_complete', 'counts', 'amounts', 'reasons']},
        'waterfall': {'required': ['start', 'end'], 'optional': ['gains', 'losses']},
    } %}
    {% do vouch._expect(chart is mapping, place, 'it must be `name: value` pairs.') %}
    {% do vouch._expect_one_of(place, 'kind', chart.get('kind'), kinds) %}
    {% set kind = kinds[chart.kind] %}
    {% do vouch._expect_chart_keys(place, chart, models, ['title', 'kind'] + kind.required, ['note', 'period'] + kind.optional) %}
    {% do vouch._expect_one_of(place, 'period', chart.get('period', 'month'), ['day', 'week', 'month', 'year']) %}

    {% for key in ['note', 'is_complete'] if key in chart %}
        {% do vouch._expect_text(place, key, chart[key]) %}
    {% endfor %}
    {% for key in ['counts', 'amounts', 'gains', 'losses'] if key in chart %}
        {% do vouch._expect(
            chart[key] is mapping and not (chart[key] | list + chart[key].values() | list) | reject('string') | list,
            place, '`' ~ key ~ '` must map each label to a column.',
        ) %}
    {% endfor %}
    {% if 'reasons' in chart %}
        {% do vouch._expect(chart.reasons is mapping, place, '`reasons` must give `model`, `time` and `amount`.') %}
        {% do vouch._expect_chart_keys(place ~ ', under `reasons`', chart.reasons, models, ['amount'], []) %}
    {% endif %}
{% endmacro %}


{% macro _expect_chart_keys(place, given, models, required, optional) %}
    {% set required = ['model', 'time'] + required %}
    {% for key in given %}
        {% do vouch._expect(key in required + optional, place,
            'there is no key `' ~ key ~ '`. It takes: ' ~ (required + optional) | sort | join(', ') ~ '.') %}
    {% endfor %}
    {% for key in required %}
        {% do vouch._expect_text(place, key, given.get(key)) %}
    {% endfor %}
    {% do vouch._expect(given.model in models, place, 'the model ' ~ given.model ~ " is not in the exposure's `depends_on`.") %}
{% endmacro %}
