{# Indents compiled SQL, so that a template need not count its own spaces or those of its parts.
   Each line moves to the depth of its parentheses and `case`, and one step further unless it starts
   a clause. Nothing inside quotes or a comment changes. #}
{% macro _laid_out(sql) %}
    {% if not execute %}
        {% do return(sql) %}
    {% endif %}
    {% set quoted = "(?s:'[^']*'|\"[^\"]*\"|`[^`]*`|--[^\\n]*|/[*].*?[*]/|[$][$].*?[$][$])" %}
    {% set clause = '(?:with|select|values|from|where|group by|having|order by|partition by|rows between|limit|union|except|(?:left|inner|cross|full|anti) join)\\b|\\w+(?: [(][\\w, ]+[)])? as [(]$' %}
    {% set lines = modules.re.findall('(?:' ~ quoted ~ '|[^\\n])+', sql) | map('trim') | select | list %}

    {#- The same lines, cut down to what decides the layout: ! for a clause, and parentheses. #}
    {% set bare = modules.re.sub(quoted, '_', lines | join('\n')) | lower %}
    {% set bare = modules.re.sub('\\bend\\b', ')', modules.re.sub('\\bcase\\b', '(', bare)) %}
    {% set shapes = modules.re.sub('[^!(),\n]+', '_', modules.re.sub('(?m)^(?=' ~ clause ~ ')', '!', bare)) %}

    {#- Tests of one kind have the same shapes. #}
    {% set layouts = graph.setdefault('vouch_layouts', {}) %}
    {% do layouts.update({shapes: vouch._layout(shapes.split('\n'))}) if shapes not in layouts %}
    {% do return(layouts[shapes] | format(*lines)) %}
{% endmacro %}


{# A format with an indented %s for each line. #}
{% macro _layout(shapes) %}
    {% set levels, laid = [{'opened_at': 0, 'indent': 0, 'step': 0}], [] %}
    {% for shape in shapes %}
        {% set closes = shape[0] == ')' and levels | length > 1 %}
        {% set level = levels.pop() if closes else levels[-1] %}
        {% set indent = level.opened_at if closes else level.indent + (0 if shape[0] == '!' else level.step) %}
        {% set ends_a_cte = closes and indent == 0 and shape in [')', '),'] %}
        {% do levels[-1].update(step=0 if ends_a_cte else 1) if ends_a_cte or shape[0] == '!' %}
        {% do laid.append('    ' * indent ~ '%s' ~ ('\n' if ends_a_cte else '')) %}

        {% set opened = shape.count('(') - shape.count(')') + closes | int %}
        {% for _ in range(opened) %}
            {% do levels.append({'opened_at': indent, 'indent': indent + 1, 'step': 0}) %}
        {% endfor %}
        {% for _ in range(-opened) if levels | length > 1 %}
            {% do levels.pop() %}
        {% endfor %}
    {% endfor %}
    {% do return(laid | join('\n') ~ '\n') %}
{% endmacro %}
