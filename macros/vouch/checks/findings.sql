{# What every test of this package shares. Each returns its findings as
   (row_key, observed, expected, status), where status is fail or no_data. #}

{# Publishes the test's labels in the manifest. `defaults` holds what its kind implies. #}
{% macro _declare(kind, options, defaults) %}
    {% set declared = {'kind': kind, 'basis': 'absolute', 'scope': 'aggregate'} %}
    {% do declared.update(defaults) %}
    {% for label in ['scope', 'basis', 'tier', 'owner', 'remedy', 'probation'] if label in options %}
        {% do declared.update({label: options[label]}) %}
    {% endfor %}
    {% do config(meta={'vouch': declared}) %}
    {% set tier = options.get('tier') or vouch._tier_by_basis()[options.get('basis', 'absolute')] %}
    {% if tier != 'stop' or options.get('probation') %}
        {% do config(severity='warn') %}
    {% endif %}
    {% if execute %}
        {% do vouch._refuse_toothless_config() %}
    {% endif %}
{% endmacro %}


{% macro _refuse_toothless_config() %}
    {% set settings = model.config %}
    {% set threshold = modules.re.fullmatch(' *(>=?) *([0-9]+) *', settings.get('error_if') or '') %}
    {% set warns_only = (settings.get('severity') or '') | lower == 'warn' %}
    {% do vouch._expect(not (threshold and warns_only), model.name,
        '`error_if` is ignored under `severity: warn`. Remove one of the two.') %}
    {% if settings.get('limit') is not none %}
        {% set bound = (settings.warn_if if warns_only else settings.get('error_if')) or '' %}
        {% set decisive = modules.re.fullmatch(' *>=? *[0-9]+ *', bound) %}
        {% set needed = bound.strip(' >=') | int + (0 if '=' in bound else 1) if decisive else 1 %}
        {% do vouch._expect(settings.limit >= needed, model.name,
            '`limit` is below the ' ~ needed ~ ' rows needed to fail, so this test could never fail.') %}
    {% endif %}
{% endmacro %}


{# Turns `judged`, a query of (row_key, observed, expected, measured, passes), into findings.
   A NULL in `passes` fails unless NULL is allowed. With nothing judged, or no baseline for a
   test that keeps history, the verdict is no_data, which dbt shows as a warning with 0 results. #}
{% macro _verdicts(kind, options, judged, defaults) %}
    {% do vouch._declare(kind, options, dict(defaults, has_verdicts=true)) %}
    {% do vouch._warn_when_undecided() %}
    {% set tolerance = options.get('tolerance') %}
    {% do vouch._expect(not tolerance or tolerance.of != 'amount', kind, 'only a rule can tolerate a share of an amount.') %}
    {% set fails = 'not coalesce(passes, ' ~ options.get('allow_null', false) | lower ~ ')' %}
    select * from (
        select
            cast(row_key as string) as row_key,
            cast(observed as string) as observed,
            cast(expected as string) as expected,
            case
                when is_judged is not true then 'no_data'
                when {{ fails }} {{ 'and ' ~ vouch._exceeds(tolerance, fails, 'over ()') if tolerance }} then 'fail'
                else 'pass'
            end as status,
            cast(measured as double) as measured
        from (select 1 as vouch_anchor) as vouch_anchor
        left join (select *, {{ 'has_baseline' if defaults.get('keeps_history') else 'true' }} as is_judged from ({{ judged }}) as vouch_judged) as vouch_judged on true
    ) as vouch_verdicts
    {{ vouch._findings_filter() }}
{% endmacro %}


{# dbt counts the findings that fail, and also warns when there was nothing to judge. #}
{% macro _warn_when_undecided() %}
    {% do config(fail_calc="count(case when status = 'fail' then 1 end)", warn_if='!= 0 or ' ~ vouch._is_undecided()) %}
{% endmacro %}


{% macro _is_undecided() %}
    {% do return("count(case when status = 'no_data' then 1 end) > 0") %}
{% endmacro %}


{# The hook takes this line off a test's SQL to read what was measured on a pass. #}
{% macro _findings_filter() %}
    {% do return("where status <> 'pass'") %}
{% endmacro %}


{# Whether the rows that meet `fails` are more than `tolerance` allows. #}
{% macro _exceeds(tolerance, fails, over, amount=none) %}
    {% set weight = 'abs(' ~ amount ~ ')' if tolerance.of == 'amount' else '1' %}
    {% set failing = 'sum(case when ' ~ fails ~ ' then ' ~ weight ~ ' else 0 end) ' ~ over %}
    {% set limit = 'cast(' ~ '%.12f' | format(tolerance.limit) ~ ' as decimal(13, 12)) * sum(' ~ weight ~ ') ' ~ over %}
    {% do return('coalesce(' ~ failing ~ ' > ' ~ (tolerance.limit if tolerance.of == 'count' else limit) ~ ', true)') %}
{% endmacro %}


{# A test's `model` is a relation, or an aliased subquery when the test has a `where`. #}
{% macro _table(relation, alias, where=none) %}
    {% do return('(select * from ' ~ relation ~ (' where ' ~ where ~ '\n' if where else '') ~ ') as ' ~ alias) %}
{% endmacro %}


{# The group of an aggregate check: its columns, their text, the clause that groups by them, and
   an identity to join on, which tells NULL from the text NULL and has the text as its `label`. #}
{% macro _groups(options) %}
    {% set columns = vouch._columns(options.get('group_by', [])) %}
    {% set key = vouch._text(columns) if columns else "'all rows'" %}
    {% do return({
        'columns': columns,
        'key': key,
        'identity': vouch._sql('labelled', key, vouch.surrogate_key(options.group_by) if columns else "''"),
        'group_by': 'group by ' ~ columns | join(', ') if columns else '',
    }) %}
{% endmacro %}
