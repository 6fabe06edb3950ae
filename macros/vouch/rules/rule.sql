{# A row rule is a dict. `passes` is SQL that is true for a good row, false for a bad one, and
   NULL for one that cannot be judged. apply_rules and the generic tests both read it. #}

{% macro _rule_options(kind, given) %}
    {% do return(vouch._options(kind, given, [
        'name', 'flag', 'reason', 'description', 'action', 'where', 'allow_null', 'group_by', 'tolerance',
    ])) %}
{% endmacro %}


{# `fault` starts the inferred reason code, as in INVALID_CHANNEL. A rule that `claims` is judged
   after the others, and `passes` may then use vouch_is_valid. `helpers` names SQL that must be
   worked out in a step before `passes`. #}
{% macro _rule(kind, options, columns, passes, expected, remedy, fault='invalid', observed=none, scope=none, claims=false, helpers={}) %}
    {% set stem = modules.re.sub('[^a-z0-9]+', '_', columns | join('_') | lower).strip('_') or 'row' %}
    {% set fails = 'not coalesce(' ~ passes ~ ', ' ~ options.get('allow_null', false) | lower ~ ')' %}
    {% set name = options.get('name') or options.get('flag') or stem ~ '_' ~ kind %}
    {% set flag = options.get('flag') or (name if name.startswith(('has_', 'is_')) else 'fails_' ~ name) %}
    {% set named_fault = modules.re.fullmatch('(?:has|is)_(.+)', flag) %}
    {% set rule = {
        'is_rule': true,
        'kind': kind,
        'columns': columns,
        'fails': '(coalesce((' ~ options.where ~ '\n), false) and ' ~ fails ~ ')' if 'where' in options else fails,
        'observed': observed or vouch._text(vouch._columns(columns)),
        'expected': expected,
        'claims': claims,
        'helpers': helpers,
        'options': options,
        'name': name,
        'flag': flag,
        'reason': (flag.split('_', 1)[1] if named_fault else fault ~ '_' ~ stem) | upper,
        'description': (columns | join(', ') or 'The row') ~ ': ' ~ expected ~ '.',
        'remedy': remedy,
        'scope': scope or ('column' if columns | length == 1 else 'row'),
        'basis': 'absolute',
    } %}
    {% do rule.update(options) %}
    {% do return(rule) %}
{% endmacro %}


{# The rows of `relation` as vouch_input, with the named `helpers` added. #}
{% macro _input(relation, helpers) %}
    {% if not helpers %}
        {% do return(vouch._table(relation, 'vouch_input')) %}
    {% endif %}
    (
        select vouch_row.*{% for name, sql in helpers.items() %}, {{ sql }} as {{ name }}{% endfor %}
        from {{ vouch._table(relation, 'vouch_row') }}
        cross join (select true as vouch_anchor) as vouch_constants
    ) as vouch_input
{% endmacro %}


{# A window over the rows that a rule judges together: the same group, on the same side of `where`. #}
{% macro _over(options, partition_by=[], order_by=[], frame='') %}
    {% set parts = vouch._columns(options.get('group_by', [])) + partition_by %}
    {% if 'where' in options %}
        {% do parts.append('coalesce((' ~ options.where ~ '\n), false)') %}
    {% endif %}
    {% do return('over (' ~ ('partition by ' ~ parts | join(', ') if parts else '')
        ~ (' order by ' ~ order_by | join(' nulls last, ') ~ ' nulls last' if order_by else '') ~ ' ' ~ frame ~ ')') %}
{% endmacro %}


{# `passes`, made NULL when any of the SQL expressions is NULL. #}
{% macro _unless_null(expressions, passes) %}
    {% do return('case when ' ~ expressions | join(' is not null and ') ~ ' is not null then ' ~ passes ~ ' end') %}
{% endmacro %}
