{# Arguments are checked while dbt parses, so a mistake never becomes a check that cannot fail.
   A call costs dbt more than a condition does, so what every test passes through tests first. #}

{% macro _expect(condition, kind, message) %}
    {% if not condition %}
        {% do exceptions.raise_compiler_error('vouch.' ~ kind ~ ': ' ~ message) %}
    {% endif %}
{% endmacro %}


{% macro _expect_one_of(kind, argument, value, allowed) %}
    {% if value not in allowed | list %}
        {% do vouch._expect(false, kind, '`' ~ argument ~ '` is ' ~ value | string | tojson
            ~ ', but must be one of: ' ~ allowed | join(', ') ~ '.') %}
    {% endif %}
{% endmacro %}


{% macro _expect_number(kind, argument, value, least=none) %}
    {% if not (value is number and value is not boolean and value - value == 0 and (least is none or value >= least)) %}
        {% do vouch._expect(false, kind,
            '`' ~ argument ~ '` must be a number' ~ (' of at least ' ~ least if least is not none else '') ~ '.') %}
    {% endif %}
{% endmacro %}


{% macro _expect_text(kind, argument, value) %}
    {% if not (value is string and value | trim) %}
        {% do vouch._expect(false, kind, '`' ~ argument ~ '` must be given, as text.') %}
    {% endif %}
{% endmacro %}


{% macro _expect_flag(kind, argument, value) %}
    {% if value is not boolean %}
        {% do vouch._expect(false, kind, '`' ~ argument ~ '` must be true or false.') %}
    {% endif %}
{% endmacro %}


{% macro _expect_list(kind, argument, value) %}
    {% if not (value is sequence and value is not string and value is not mapping and value) %}
        {% do vouch._expect(false, kind, '`' ~ argument ~ '` must be a list that is not empty.') %}
    {% endif %}
{% endmacro %}


{# One name or a list of names, as a list. #}
{% macro _names(kind, argument, value) %}
    {% set names = [value] if value is string else value %}
    {% do vouch._expect_list(kind, argument, names) if value is not string %}
    {% for name in names %}
        {% do vouch._expect_text(kind, argument, name) %}
    {% endfor %}
    {% do return(names | list) %}
{% endmacro %}


{# Checks the optional arguments that checks share. `accepted` names those that this one takes
   besides the labels, which every check takes. #}
{% macro _options(kind, given, accepted) %}
    {% if not given %}
        {% do return({}) %}
    {% endif %}
    {% set choices = {
        'scope': ['column', 'row', 'aggregate'],
        'basis': vouch._tier_by_basis(),
        'tier': ['stop', 'pause', 'go'],
        'action': ['flag', 'note', 'quarantine'],
    } %}
    {% set known = accepted + ['scope', 'basis', 'tier', 'owner', 'remedy', 'probation'] %}
    {% set options = {} %}
    {% for name, value in given.items() %}
        {% do vouch._expect(name in known, kind, 'there is no argument `' ~ name
            ~ '`. Besides its own arguments it takes: ' ~ known | sort | join(', ') ~ '.') %}
        {% if name in choices %}
            {% do vouch._expect_one_of(kind, name, value, choices[name]) %}
        {% elif name in ['allow_null', 'probation'] %}
            {% do vouch._expect_flag(kind, name, value) %}
        {% elif name in ['group_by', 'key'] %}
            {% set value = [] if value in [none, []] else vouch._names(kind, name, value) %}
        {% elif name == 'tolerance' %}
            {% set value = vouch._tolerance(kind, value) %}
        {% else %}
            {% do vouch._expect_text(kind, name, value) %}
        {% endif %}
        {% do options.update({name: value}) %}
    {% endfor %}
    {% do return(options) %}
{% endmacro %}


{# 3 is a count; 0.05 and '5%' are shares of the rows; '5% of amount' is a share of the money. #}
{% macro _tolerance(kind, value) %}
    {% if value is none %}
        {% do return(none) %}
    {% elif value is integer and value >= 0 %}
        {% do return({'of': 'count', 'limit': value}) %}
    {% endif %}
    {% set of_amount = value is string and value.endswith(' of amount') %}
    {% do return({
        'of': 'amount' if of_amount else 'rows',
        'limit': vouch._share(kind, 'tolerance', value.removesuffix(' of amount') if of_amount else value),
    }) %}
{% endmacro %}


{# 0.01 or '1%', as a number. A limit `below` keeps a 5 that was meant as 5% from allowing anything. #}
{% macro _share(kind, argument, value, below=1) %}
    {% set percent = modules.re.fullmatch('([0-9]+(?:[.][0-9]+)?) ?%', value | string) %}
    {% set share = ((value | string).rstrip(' %') | float / 100) | round(12) if percent else vouch._as_number(value) %}
    {% do vouch._expect(share is number and share is not boolean and 0 <= share < (below or 1000), kind,
        '`' ~ argument ~ "` must be a share such as 0.05 or '5%'" ~ (', below ' ~ below if below else '') ~ '.') %}
    {% do return(share) %}
{% endmacro %}


{# YAML reads 1e-9 as text. #}
{% macro _as_number(value) %}
    {% do return(value | float if value is string and modules.re.fullmatch('[0-9.]+[eE][+-]?[0-9]+', value) else value) %}
{% endmacro %}
