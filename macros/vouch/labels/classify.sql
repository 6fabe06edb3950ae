{# The labels of a test that does not declare its own: dbt's, dbt-utils', dbt-expectations', or a
   singular test. The first pattern that matches its name gives the vouch kind that it resembles. #}
{% macro _classify(test) %}
    {% set generic = test.get('test_metadata') or {} %}
    {% set arguments = generic.get('kwargs', {}) %}
    {% set column = test.get('column_name') or arguments.get('column_name') %}
    {% set columns = arguments.get('combination_of_columns') or arguments.get('column_list') or [column] | select | list %}
    {% set labels = {'kind': generic.get('name', 'singular'), 'columns': columns, 'scope': 'column' if column else 'row', 'basis': 'absolute'} %}
    {% for pattern, found in [
        ('not_null|expect_column_values_to_not_be_null', {'like': 'required'}),
        ('unique|unique_combination_of_columns|expect_(column_values|compound_columns)_to_be_unique',
            {'like': 'unique_key', 'scope': 'aggregate', 'allow_null': true}),
        ('recency|expect_(grouped_)?row_values_to_have_recent_data', {'like': 'fresh', 'scope': 'aggregate'}),
        ('equality', {'scope': 'row', 'basis': 'source', 'counts_rows': true}),
        ('equal_rowcount|fewer_rows_than|cardinality_equality|expect_table_row_count_to_equal_other_table.*',
            {'scope': 'aggregate', 'basis': 'source', 'counts_rows': true}),
        ('expect_table_aggregation_to_equal_other_table', {'scope': 'aggregate', 'basis': 'source'}),
        ('at_least_one|expect_table_row_count_to_.*', {'scope': 'aggregate', 'counts_rows': true}),
        ('expect_column_values_to_be_within_n_moving_stdevs', {'scope': 'aggregate', 'basis': 'temporal'}),
        ('expect_(table_column.*|column_to_exist|column_values_to_be_(of_type|in_type_list))',
            {'scope': 'aggregate', 'is_structural': true}),
        ('expect_(column_pair_.*|multicolumn_.*|select_column_values_.*)', {'scope': 'row'}),
        ('expect_column_values_to_be_(increasing|decreasing|within_n_stdevs)', {'scope': 'aggregate'}),
        ('expect_column_value(s|_lengths)_.*', {'scope': 'column'}),
        ('not_constant|not_null_proportion|sequential_values|mutually_exclusive_ranges|expect_.*', {'scope': 'aggregate'}),
    ] if modules.re.fullmatch(pattern, labels.kind) %}
        {% do return(dict(labels, **found)) %}
    {% endfor %}
    {% do return(labels) %}
{% endmacro %}


{# Which of the basics in the definition of done a check looks after. #}
{% macro _covers(kind, labels) %}
    {% set like = labels.get('like', kind) %}
    {% set basics = {
        'freshness': like in ['fresh', 'source_fresh'],
        'key_nulls': like in ['required', 'unique_key', 'first_of'] and not labels.get('allow_null') and not labels.get('at_least'),
        'uniqueness': like in ['unique_key', 'first_of'],
        'row_count': labels.get('counts_rows'),
    } %}
    {% do return(basics.items() | selectattr(1) | map(attribute=0) | list) %}
{% endmacro %}
