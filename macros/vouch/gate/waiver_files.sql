{# The files of waivers. dbt's own process reads them, since a database server cannot. #}

{# The project's seed named by the var vouch_waivers_seed, and the file in vouch_waivers_file. The
   seed is read from its file, since its table may be built after the tests that need it. #}
{% macro _waiver_files() %}
    {% set seed = graph.nodes.get('seed.' ~ project_name ~ '.' ~ var('vouch_waivers_seed', 'waivers')) %}
    {% do return([seed and seed.root_path ~ '/' ~ seed.original_file_path, var('vouch_waivers_file', none)] | select | list) %}
{% endmacro %}


{# The lines that say who waived and why, read once in a run. #}
{% macro _waiver_lines() %}
    {% if 'vouch_waivers' in graph %}
        {% do return(graph.vouch_waivers) %}
    {% endif %}
    {% set columns = ['check_name', 'relation', 'finding_key', 'finding_value', 'waived_by', 'reason', 'expires_on'] %}
    {% set waivers = [] %}
    {% for path in vouch._waiver_files() %}
        {% set table = vouch._csv_as_text(path) %}
        {% set header = table.rows[0] | map('trim') | map('lower') | list if table.rows else [] %}
        {% set missing = columns | reject('in', header) | list %}
        {#- A project may have a seed called waivers that is about something else. #}
        {% set is_ours = 'check_name' in header or path == var('vouch_waivers_file', none) %}
        {% do vouch._expect(not (is_ours and missing), 'open_quality', path ~ ' lacks the columns ' ~ missing | join(', ') ~ '.') %}

        {% for cells in (table.rows[1:] if is_ours else []) %}
            {% set line = dict(zip(header, cells)) %}
            {% if line.waived_by and line.reason %}
                {% set waiver = {'check_name': line.check_name, 'relation': line.relation, 'waived_on': line.get('waived_on')} %}
                {#- `vouch waive` puts a quote before text that a spreadsheet would take for a formula. #}
                {% for name in ['finding_key', 'finding_value', 'waived_by', 'reason'] %}
                    {% do waiver.update({name: (line[name] or '').removeprefix("'")}) %}
                {% endfor %}
                {% do waiver.update(expires_on=vouch._date_in(line.expires_on) if line.expires_on else none) %}
                {% do vouch._expect(false, 'open_quality', path ~ ', waiver ' ~ loop.index
                    ~ ': expires_on must be empty, or a date as in 2026-12-31.') if line.expires_on and not waiver.expires_on %}
                {% do waivers.append(waiver) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(graph.setdefault('vouch_waivers', waivers)) %}
{% endmacro %}


{# The names of the checks that have waivers. The others' tests stay simple. #}
{% macro _waived_checks() %}
    {% if 'vouch_waived_checks' not in graph %}
        {% do graph.update(vouch_waived_checks=vouch._waiver_lines() | map(attribute='check_name') | select | unique(true) | list) %}
    {% endif %}
    {% do return(graph.vouch_waived_checks) %}
{% endmacro %}


{# A CSV file's lines, the header among them. The answer to a query is an agate table, which can read
   files, and whose type for text takes no word for NULL. It must be told the number of columns, which
   the first line shows. #}
{% macro _csv_as_text(path) %}
    {% set agate = run_query("select 'text' as sample") %}
    {% set names, text = range(500) | map('string') | list, agate.column_types %}
    {% set first_lines = agate.from_csv(path, names, text * 500, header=false, row_limit=1, encoding='utf-8-sig').rows %}
    {% set width = first_lines[0] | reject('none') | list | length if first_lines else 1 %}
    {% do return(agate.from_csv(path, names[:width], text * width, header=false, encoding='utf-8-sig')) %}
{% endmacro %}


{# The date that a text starts with, or none. #}
{% macro _date_in(text) %}
    {% set parts = (modules.re.findall('^ *([1-9][0-9]{3})[-/](0?[1-9]|1[0-2])[-/]([0-9]{1,2})(?:$|[ T])', text or '') or [[]])[0] %}
    {% if not parts %}
        {% do return(none) %}
    {% endif %}
    {% set day = modules.datetime.date(parts[0] | int, parts[1] | int, 1) + modules.datetime.timedelta(parts[2] | int - 1) %}
    {% do return(day if day.month == parts[1] | int else none) %}
{% endmacro %}
