{# A spreadsheet that takes a long id for a number saves it as 1.23457E+17, and so makes many ids one. #}
{% macro ids_are_whole(table_name, columns, action='quarantine') %}
    {% set rounded = [] %}
    {% for column in vouch._columns(columns) %}
        {% do rounded.append('case when ' ~ column ~ " like '%+%' then "
            ~ vouch._full_match(column, '[0-9]([.,][0-9]+)?[eE][+][0-9]+') ~ ' else false end') %}
    {% endfor %}
    {% do return(vouch.holds('not (' ~ rounded | join(' or ') ~ ')',
        name=table_name ~ '_ids_not_in_scientific_notation', flag='has_id_in_scientific_notation',
        action=action, basis='source', scope='column',
        description='No id is in scientific notation, as a spreadsheet saves a long number once it has lost its last digits.',
        remedy='Export the file again, and keep it out of a spreadsheet or import its ids there as text.')) %}
{% endmacro %}


{# UTF-8 that was read as cp1252 or Latin-1 shows each accent as a capital and a symbol: ç becomes Ã§.
   A real word can end in Ã before a quote or a dash, so those count only where no word ends. #}
{% macro text_is_legible(table_name, columns, action='flag') %}
    {% set symbol = '\\x{80}-\\x{9f}¡-ª¬\\x{ad}¯-º¼-¿€‚ƒ„†‡ˆ‰Š‹ŒŽ˜šœžŸ' %}
    {% set any = '[' ~ symbol ~ '\\x{a0}«®»…‘’“”•–—™›]' %}
    {% set signs = [
        'Ã[' ~ symbol ~ ']',
        'Â' ~ any,
        '(^|\\PL)Ã' ~ any,
        'Ã[“”•‘]\\p{Lu}',
        '\\p{Ll}[Ã-Å]' ~ any,
        'ã[¡¢£§©ª\\x{ad}³µº]\\pL',
        '([Ä-ß]' ~ any ~ '){2}',
        '([à-ï]' ~ any ~ '{2}){2}',
        'â€|ðŸ|ï»¿|ï¿½|\\x{fffd}',
    ] %}
    {% set text = "concat_ws(' ', " ~ vouch._columns(columns) | join(', ') ~ ')' %}
    {% do return(vouch.holds('not ' ~ vouch._full_match(text, '(?s).*(' ~ signs | join('|') ~ ').*'),
        name=table_name ~ '_text_not_garbled', flag='has_garbled_text', action=action, basis='source', scope='column',
        description='No text is garbled, as it is when a file is read in the wrong encoding.',
        remedy="Correct or remove the table's `encoding` in vouch.yml. If it is right, export the file again.")) %}
{% endmacro %}
