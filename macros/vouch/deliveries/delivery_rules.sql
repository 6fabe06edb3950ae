{# apply_rules for the rows of a delivered table, with its ledger and quarantine. It sets aside the
   records that are damaged or would break the grain. Of a repeated key, the first row survives. #}
{% macro apply_delivery_rules(relation, source_name, table_name, grain=none, amount=none, raw_amount=none, amount_type='money', rules=[]) %}
    {% set guards = [vouch.is_well_formed(table_name)] %}
    {% if grain %}
        {% do guards.extend([
            vouch.required(grain, name=table_name ~ '_key_present', flag='has_missing_key', action='quarantine', scope='column'),
            vouch.first_of(grain, order_by='_row_id', allow_null=true,
                name=table_name ~ '_key_unique', flag='has_duplicate_key', action='quarantine'),
        ]) %}
    {% endif %}
    {#- Many tables have a column of one name, and a check is waived or explained by its name. #}
    {% set named = [] %}
    {% do vouch._expect_list('apply_delivery_rules', 'rules', rules) if rules %}
    {% for rule in rules %}
        {% set is_unnamed = rule is mapping and rule.get('is_rule') and not (rule.options.get('name') or rule.options.get('flag')) %}
        {% do named.append(dict(rule, name=table_name ~ '_' ~ rule.name) if is_unnamed else rule) %}
    {% endfor %}
    {% set origin = vouch.raw_origin(source_name, table_name, raw_amount or amount, amount_type) %}
    {% do return(vouch.apply_rules(relation, key='_row_id', amount=amount, origin=origin, rules=guards + named, **kwargs)) %}
{% endmacro %}


{# The origin of rows that the loader stored, with its provenance columns. #}
{% macro raw_origin(source_name, table_name, amount=none, amount_type='money') %}
    {% do return(vouch.origin(
        source_name, table_name, amount,
        payload='_record', file='_file', line='_line', loaded_at='_received_at', current='_is_current',
        amount_type=amount_type, deleted='_is_deleted',
    )) %}
{% endmacro %}


{# Sets aside a record that the loader could not cut into its columns. #}
{% macro is_well_formed(table_name) %}
    {% do return(vouch.holds('_defect is null',
        name=table_name ~ '_well_formed', flag='is_malformed_record', action='quarantine', basis='source',
        description='The record has the fields that its header names, and is not a totals row.',
        remedy='Repair the line named in quarantine.records, and deliver the file again.')) %}
{% endmacro %}


{# Notes a row in which staging found a value that does not parse. #}
{% macro is_readable(table_name, action='note') %}
    {% do return(vouch.holds('unreadable_values is null',
        name=table_name ~ '_readable', flag='has_unreadable_value', action=action, basis='source', scope='column',
        description='Every number and time reads exactly. One that does not is NULL.',
        remedy="Correct the value that unreadable_values shows in the table's staging model.")) %}
{% endmacro %}
