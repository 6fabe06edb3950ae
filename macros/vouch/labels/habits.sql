{# What the SQL of a model, and of those that it is made from, says about how its rows will change.
   This only ever spares a change that the first publications could not have shown. #}
{% macro _habits(node) %}
    {% set habits = {'ranks': [], 'clocked': [], 'has_window': false, 'has_filter': vouch._own_habits(node).has_filter} %}
    {% for id in [node.unique_id] + vouch._ancestor_ids(node) if id.startswith('model.') %}
        {% set own = vouch._own_habits(graph.nodes[id]) %}
        {% do habits.update(
            ranks=habits.ranks + own.ranks, clocked=habits.clocked + own.clocked, has_window=habits.has_window or own.has_window,
        ) %}
    {% endfor %}
    {% do return(habits) %}
{% endmacro %}


{# `ranks` are the columns that number rows, and `clocked` those made from the time or the identity
   of the build. `has_filter` says that rows leave when their state changes, and `has_window` when they age. #}
{% macro _own_habits(node) %}
    {% set known = graph.setdefault('vouch_habits', {}) %}
    {% if node.unique_id in known %}
        {% do return(known[node.unique_id]) %}
    {% endif %}
    {% set comments_and_increments = '(?s)--[^\\n]*|/[*].*?[*]/|[{]#.*?#[}]|if\\s+is_incremental[(][)].*?endif' %}
    {% set code = modules.re.sub(comments_and_increments, ' ', node.raw_code | lower) %}

    {% set in_brackets = '[(](?:[^()]|[(](?:[^()]|[(][^()]*[)])*[)])*[)]' %}
    {% set rank = '\\b(?:row_number|rank|dense_rank|percent_rank|cume_dist|ntile)\\s*[(][^()]*[)]\\s*over\\s*(?:' ~ in_brackets ~ '|\\w+)' %}
    {% set clock = '\\b(?:current_date|current_timestamp|localtimestamp|run_started_at|invocation_id|(?:now|today|uuid|gen_random_uuid)\\s*[(])' %}
    {% set up_to_its_name = '(?:(?!\\bselect\\b|\\bas\\s+"?\\w+"?\\s*,)[^,]|,(?=[^()]{0,60}[)])){0,200}?\\bas\\s+"?(\\w+)"?\\s*(?:,|\\bfrom\\b)' %}
    {% set condition = '(?<![(])\\b(?:where|having|qualify)\\b(?:(?!\\n\\s*[)]|\\b(?:group|order)\\s+by\\b)[^;]){0,200}?' %}
    {% set by_state = '(?:status|state|stage|active|open|closed|pending|current|deleted|cancel|rank|balance|\\b(?:is|has)_|\\bis\\s+null)' %}
    {% set by_age = '(?:' ~ clock ~ '|\\b(?:interval|date_?(?:add|sub|diff)|max\\s*[(]))' %}
    {% do return(known.setdefault(node.unique_id, {
        'ranks': modules.re.findall(rank ~ '[\\s:\\w+)]{0,30}?\\bas\\s+"?(\\w+)"?\\s*(?:,|\\bfrom\\b)', code),
        'clocked': modules.re.findall(clock ~ up_to_its_name, code),
        'has_filter': modules.re.search('\\b(?:having|qualify|limit)\\b|' ~ condition ~ by_state, code) is not none,
        'has_window': modules.re.search(condition ~ by_age, code) is not none,
    })) %}
{% endmacro %}
