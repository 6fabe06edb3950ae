{# What every test of this package shares. Each returns its findings as
   (row_key, observed, expected, status), where status is fail or no_data. #}

{# Publishes the test's labels in the manifest, while dbt parses. `defaults` holds what its kind implies. #}
{% macro _declare(kind, options, defaults) %}
    {% if execute %}
        {% do return(vouch._refuse_toothless_config()) %}
    {% endif %}
    {% set declared = {'kind': kind, 'basis': 'absolute', 'scope': 'aggregate'} %}
    {% do declared.update(defaults) %}
    {% for label in ['scope', 'basis', 'tier', 'owner', 'remedy', 'probation', 'unit'] if label in options %}
        {% do declared.update({label: options[label]}) %}
    {% endfor %}
    {% do config(meta={'vouch': declared}) %}
    {% set tier = options.get('tier') or vouch._tier_by_basis()[options.get('basis', 'absolute')] %}
    {% if tier != 'stop' or options.get('probation') %}
        {% do config(severity='warn') %}
    {% endif %}
{% endmacro %}


{% macro _refuse_toothless_config() %}
    {% set settings = model.config %}
    {% set warns_only = (settings.get('severity') or '') | lower == 'warn' %}
    {% if warns_only and modules.re.fullmatch(' *>=? *[0-9]+ *', settings.get('error_if') or '') %}
        {% do vouch._expect(false, model.name, '`error_if` is ignored under `severity: warn`. Remove one of the two.') %}
    {% endif %}
    {% if settings.get('limit') is not none %}
        {% set bound = (settings.warn_if if warns_only else settings.get('error_if')) or '' %}
        {% set decisive = modules.re.fullmatch(' *>=? *[0-9]+ *', bound) %}
        {% set needed = bound.strip(' >=') | int + (0 if '=' in bound else 1) if decisive else 1 %}
        {% do vouch._expect(settings.limit >= needed, model.name,
            '`limit` is below the ' ~ needed ~ ' rows needed to fail, so this test could never fail.') %}
    {% endif %}
{% endmacro %}


{# Finishes a test. `steps` is a `with` clause whose last CTE is `judged`, with the columns row_key,
   observed, expected, measured and passes, and has_baseline for a test that keeps history.

   A NULL in `passes` fails unless NULL is allowed. With nothing judged, or no baseline, the verdict
   is no_data, which dbt shows as a warning with 0 results. #}
{% macro _verdicts(kind, options, steps, defaults) %}
    {% do vouch._declare(kind, options, dict(defaults, has_verdicts=true)) %}
    {% do vouch._warn_when_undecided() %}
    {% set tolerance = options.get('tolerance') %}
    {% do vouch._expect(not tolerance or tolerance.of != 'amount', kind, 'only a rule can tolerate a share of an amount.') %}
    {% set fails = 'passes is false' if options.get('allow_null') else 'passes is not true' %}
    {% set sql %}
        {{ steps | trim }},

        verdicts as (
            select
                row_key,
                {{ vouch._as_text('observed') }} as observed,
                {{ vouch._as_text('expected') }} as expected,
                case
                    when {{ 'has_baseline is not true' if defaults.get('keeps_history') else 'row_key is null' }} then 'no_data'
                    when {{ fails }}{{ ' and ' ~ vouch._exceeds(tolerance, fails, 'over ()') if tolerance }} then 'fail'
                    else 'pass'
                end as status,
                {{ vouch._as_double('measured') }} as measured
            from (select 1 as one) as at_least_one_row
            left join judged on true
        )

        select *
        from verdicts
        {{ vouch._findings_filter() }}
    {% endset %}
    {% do return(vouch._laid_out(sql)) %}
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


{# The groups of an aggregate check. A CTE makes them with `select` and `group_by`. Later ones carry
   them with `carried`, and call them by their `names`, or as text by `label`. #}
{% macro _groups(options, types) %}
    {% set columns = vouch._values(options.get('group_by', []), types) %}
    {% set names = vouch._numbered('vouch_group', columns) %}
    {% set named = [] %}
    {% for column in columns %}
        {% do named.append(column ~ ' as ' ~ names[loop.index0] ~ ',') %}
        {% do types.update({names[loop.index0]: types[column]}) if column in types %}
    {% endfor %}
    {% do return({
        'columns': columns,
        'names': names,
        'select': named | join('\n'),
        'carried': names | join(', ') ~ ', ' if names else '',
        'group_by': 'group by ' ~ columns | join(', ') if columns else '',
        'label': vouch._text(names, types) if names else "'all rows'",
        'prefix': vouch._text(names, types) ~ " || ': ' || " if names else '',
    }) %}
{% endmacro %}
