{# A row rule is a dict, which apply_rules and the generic tests both read. #}

{# A rule's options, and the types that its test looked up. A rule in apply_rules knows none. #}
{% macro _rule_options(kind, given) %}
    {% set given = dict(given) %}
    {% set types = dict(given.pop('vouch_types', {}), vouch_list=none) %}
    {% set accepted = ['name', 'flag', 'reason', 'description', 'action', 'where', 'allow_null', 'group_by', 'tolerance'] %}
    {% do return((vouch._options(kind, given, accepted), types)) %}
{% endmacro %}


{# `passes` is SQL that is true for a good row, false for a bad one, and NULL for one that cannot be
   judged. A rule that is never undecided may give `fails` in its place. Either may read:

   - `windows`, window functions by name;
   - `summary`, aggregates by name over the rows that share `keys` and meet `where`;
   - `helpers`, values by name that the engine can only work out in a step of their own.

   `reads` lists the columns of a rule whose verdict on a row depends on other rows, as it also does
   when the user's SQL has a window of its own. `fault` starts the inferred reason code, as in
   INVALID_CHANNEL. A rule that `claims` is judged after the others, and its windows may then use
   vouch_is_valid. #}
{% macro _rule(
    kind, options, types, columns, passes, expected, remedy,
    fails=none, windows={}, summary=none, helpers={}, reads=none, fault='invalid', observed=none, scope=none, claims=false
) %}
    {% set values = vouch._values(columns, types) %}
    {% set fails = fails or vouch._is_broken(passes, options) %}
    {% if types.vouch_list %}
        {% do vouch._expect(not (windows or summary), kind, '[*] is for a check that judges each row by itself.') %}
        {% set values = [types.vouch_list] %}
        {% do types.update({values[0]: 'list'}) %}
        {% set fails %}{{ vouch._sql('any_element', values[0], fails) }}{% if not options.get('allow_null') %} or {{ values[0] }} is null{% endif %}{% endset %}
    {% endif %}

    {% set has_own_window = modules.re.search('(?i)[)]\\s*over\\b', fails) is not none %}
    {% set reads = columns if has_own_window and reads is none else reads %}

    {% set stem = modules.re.sub('[^a-z0-9]+', '_', columns | join('_') | lower).strip('_') or 'row' %}
    {% set name = options.get('name') or options.get('flag') or stem ~ '_' ~ kind %}
    {% set flag = options.get('flag') or (name if name.startswith(('has_', 'is_')) else 'fails_' ~ name) %}
    {% do return(dict({
        'is_rule': true,
        'kind': kind,
        'columns': columns,
        'name': name,
        'flag': flag,
        'reason': (flag.split('_', 1)[1] if modules.re.fullmatch('(has|is)_.+', flag) else fault ~ '_' ~ stem) | upper,
        'description': (columns | join(', ') or 'The row') ~ ': ' ~ expected ~ '.',
        'expected': expected,
        'remedy': remedy,
        'scope': scope or ('column' if columns | length == 1 else 'row'),
        'basis': 'absolute',
        'options': options,
        'sql': {
            'fails': vouch._enclosed(options.where) ~ ' is true\nand ' ~ vouch._enclosed(fails) if 'where' in options else fails,
            'observed': observed or vouch._text(values, types),
            'windows': windows,
            'summary': summary,
            'helpers': helpers,
            'reads': reads + options.get('group_by', []) if reads is not none else none,
            'has_own_window': has_own_window,
            'claims': claims,
            'types': types,
        },
    }, **options)) %}
{% endmacro %}


{% macro _is_broken(passes, options) %}
    {% set passes = passes | trim %}
    {% set enclosed = '(\n' ~ passes ~ '\n)' if '\n' in passes else '(' ~ passes ~ ')' %}
    {% do return(enclosed ~ (' is false' if options.get('allow_null') else ' is not true')) %}
{% endmacro %}


{# What the rows that a rule judges together have in common: their group, and their side of `where`. #}
{% macro _together(options, types={}) %}
    {% do return(vouch._values(options.get('group_by', []), types)
        + (['(' ~ vouch._enclosed(options.where) ~ ' is true)'] if 'where' in options else [])) %}
{% endmacro %}


{% macro _over(partition_by=[], order_by=[], frame=none) %}
    {% set clauses = [
        'partition by ' ~ partition_by | join(', ') if partition_by,
        'order by ' ~ order_by | join(' nulls last, ') ~ ' nulls last' if order_by,
        frame,
    ] | select | list %}
    {% do return('over (\n' ~ clauses | join('\n') ~ '\n)' if clauses | length > 1 else 'over (' ~ clauses | join ~ ')') %}
{% endmacro %}


{# A rule's summary as a query, with its keys as vouch_key_1 and so on. #}
{% macro _summary(summary, relation) %}
    select
        {% for key in summary['keys'] %}
        {{ key }} as vouch_key_{{ loop.index }},
        {% endfor %}
        {% for name, aggregate in summary.aggregates.items() %}
        {{ aggregate }} as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ relation }}
    {{ 'where ' ~ summary.where if summary.get('where') }}
    {{ 'group by ' ~ summary['keys'] | join(', ') if summary['keys'] }}
{% endmacro %}


{# Matches a row with its summary. Plain equality is quicker, where a NULL key needs no match. #}
{% macro _joins_summary(summary, alias) %}
    {% set names = vouch._numbered(alias ~ '.vouch_key', summary['keys']) %}
    {% if summary.get('skips_null') %}
        {% set is_equal %}({{ summary['keys'] | join(', ') }}) = ({{ names | join(', ') }}){% endset %}
        {% do return(is_equal) %}
    {% endif %}
    {% do return(vouch._same(summary['keys'], names)) %}
{% endmacro %}


{# The names of so many numbered columns: prefix_1, prefix_2 and so on. #}
{% macro _numbered(prefix, items) %}
    {% set names = [] %}
    {% for _ in items %}
        {% do names.append(prefix ~ '_' ~ loop.index) %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}
