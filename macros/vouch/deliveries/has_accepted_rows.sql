{# The model holds the rows that the model `of` did not quarantine, with the same values in the
   columns that both have. So it may leave a column out, or add one. #}
{% test has_accepted_rows(model, of=none) %}
    {% do vouch._expect(of, 'has_accepted_rows', 'give `of`, the model that calls apply_rules.') %}
    {% set shared, key = none, none %}
    {% if execute %}
        {% set shared = vouch._lower_case_names(model) | select('in', vouch._lower_case_names(of)) | list %}
        {% set key = vouch._declarations(vouch._node_under_test()).grain | select('in', shared) | list %}
    {% endif %}
    {% do return(vouch.test_same_rows(model, to=of, columns=shared, key=key, to_where='not is_quarantined', **kwargs)) %}
{% endtest %}
