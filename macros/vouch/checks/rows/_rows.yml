macros:
  - name: test_required
    description: >-
      The columns have values. NaN is not a value. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - &model
        name: model
        type: relation
        description: The relation under test. dbt fills it in.
      - &column_name
        name: column_name
        type: column
        description: The column to judge. dbt fills it in when the test is under a column.
      - &columns
        name: columns
        type: list[string]
        description: The columns to judge.
      - &required_missing_values
        name: missing_values
        type: list[string]
        description: Texts that stand for no value, whatever their case and surrounding spaces.
      - &required_at_least
        name: at_least
        type: integer
        description: How many of the columns need a value. The default is all.

  - name: required
    description: vouch.required as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *columns
      - *required_missing_values
      - *required_at_least

  - name: test_in_set
    description: The value is one of a list. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - *columns
      - &in_set_values
        name: values
        type: list[any]
        description: The accepted values. For several columns, each entry is a list.

  - name: in_set
    description: vouch.in_set as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *columns
      - *in_set_values

  - name: test_not_in_set
    description: The value is none of a list. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - *columns
      - &not_in_set_values
        name: values
        type: list[any]
        description: The refused values. For several columns, each entry is a list.

  - name: not_in_set
    description: vouch.not_in_set as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *columns
      - *not_in_set_values

  - name: test_in_range
    description: The number or time lies between two bounds. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &in_range_min
        name: min
        type: any
        description: The lowest value.
      - &in_range_max
        name: max
        type: any
        description: The highest value.
      - &in_range_exclusive
        name: exclusive
        type: bool
        description: Whether the bounds themselves fail.

  - name: in_range
    description: vouch.in_range as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - &column
        name: column
        type: column
        description: The column to judge.
      - *in_range_min
      - *in_range_max
      - *in_range_exclusive

  - name: test_has_length
    description: >-
      The text has so many characters, or the list so many elements. {{
      doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &has_length_min
        name: min
        type: integer
        description: The least length.
      - &has_length_max
        name: max
        type: integer
        description: The greatest length.

  - name: has_length
    description: vouch.has_length as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *column
      - *has_length_min
      - *has_length_max

  - name: test_matches
    description: >-
      The whole value matches a pattern or a named format. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &matches_pattern
        name: pattern
        type: string
        description: A regular expression in RE2's syntax.
      - &matches_format
        name: format
        type: string
        description: One of email, uuid, url, lower_case and upper_case.
      - &matches_negate
        name: negate
        type: bool
        description: Whether a match is what fails.

  - name: matches
    description: vouch.matches as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *column
      - *matches_pattern
      - *matches_format
      - *matches_negate

  - name: test_parses_as
    description: The text reads exactly as a type. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &parses_as_type
        name: type
        type: string
        description: >-
          One of integer, money, decimal(p,s), double, boolean, date, timestamp and json.

  - name: parses_as
    description: vouch.parses_as as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *column
      - *parses_as_type

  - name: test_holds
    description: A SQL condition is true of every row. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &holds_expression
        name: expression
        type: string
        description: The condition.
      - &holds_when
        name: when
        type: string
        description: A condition that, where it is false, excuses the row.

  - name: holds
    description: vouch.holds as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *holds_expression
      - *holds_when

  - name: test_assertions
    description: >-
      Several named conditions hold. Each bad row comes back once, with the names that it breaks. {{
      doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - name: conditions
        type: dict[string, string]
        description: Each name with its SQL condition.

  - name: test_compares
    description: >-
      A column, or the sum of several, compares with another column. {{
      doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - *columns
      - &compares_operator
        name: operator
        type: string
        description: One of =, !=, <, <=, > and >=.
      - &compares_to
        name: to
        type: column
        description: The column on the other side.
      - &compares_within
        name: within
        type: float
        description: How far apart two numbers may be and still count as equal.

  - name: compares
    description: vouch.compares as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *columns
      - *compares_operator
      - *compares_to
      - *compares_within

  - name: test_all_different
    description: >-
      No two of the columns hold the same value in one row. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *columns

  - name: all_different
    description: vouch.all_different as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *columns

  - name: test_unique_key
    description: >-
      No two rows share the key. Every row of a repeated key fails, and so does a key with a NULL.
      {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - *columns

  - name: unique_key
    description: vouch.unique_key as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *columns

  - name: test_first_of
    description: >-
      No earlier row has the same key, so the first passes and its repeats fail. {{
      doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - *columns
      - &first_of_order_by
        name: order_by
        type: list[string]
        description: The columns that put the rows in order, without ties.
      - &first_of_unless
        name: unless
        type: string
        description: A SQL condition under which a repeat passes.

  - name: first_of
    description: vouch.first_of as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *columns
      - *first_of_order_by
      - *first_of_unless

  - name: test_references
    description: The value is found in another relation. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - *columns
      - &references_to
        name: to
        type: relation
        description: The relation that holds the parents.
      - &references_field
        name: field
        type: list[string]
        description: The parent's column for each of ours.
      - &to_where
        name: to_where
        type: string
        description: A SQL condition that picks the rows of `to`.
      - &references_as_of
        name: as_of
        type: column
        description: The row's time, at which its parent must be in force.
      - &references_valid_from
        name: valid_from
        type: column
        description: The parent's column that says from when it is in force.
      - &references_valid_to
        name: valid_to
        type: column
        description: The parent's column that says until when, and is NULL while that is open.

  - name: references
    description: vouch.references as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *columns
      - *references_to
      - *references_field
      - *to_where
      - *references_as_of
      - *references_valid_from
      - *references_valid_to

  - name: test_in_sequence
    description: Each value follows the one before. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &in_sequence_order_by
        name: order_by
        type: list[string]
        description: >-
          The columns that put the rows in order. With a step, the default is the value itself.
      - &in_sequence_operator
        name: operator
        type: string
        description: "How a value compares with the one before: >, >=, < or <=."
      - &in_sequence_step
        name: step
        type: any
        description: "How much more each value is: a number, or an interval such as `1 day`."

  - name: in_sequence
    description: vouch.in_sequence as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *column
      - *in_sequence_order_by
      - *in_sequence_operator
      - *in_sequence_step

  - name: test_no_outliers
    description: >-
      The value is not far outside the middle half of the values. {{ doc("vouch_row_test_arguments")
      }}
    arguments:
      - *model
      - *column_name
      - &no_outliers_spread
        name: spread
        type: float
        description: How many interquartile ranges outside it may be. The default is 3.

  - name: no_outliers
    description: vouch.no_outliers as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *column
      - *no_outliers_spread

  - name: test_no_overlaps
    description: >-
      Each range runs forwards, and starts once all earlier ones have ended. {{
      doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - &no_overlaps_start
        name: start
        type: column
        description: Where a range starts.
      - &no_overlaps_end
        name: end
        type: column
        description: Where it ends, which is no part of it.
      - &no_overlaps_gaps
        name: gaps
        type: string
        description: Whether gaps between ranges are allowed, not_allowed or required.
      - &no_overlaps_allow_empty
        name: allow_empty
        type: bool
        description: Whether a range may have no length.

  - name: no_overlaps
    description: vouch.no_overlaps as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *no_overlaps_start
      - *no_overlaps_end
      - *no_overlaps_gaps
      - *no_overlaps_allow_empty

  - name: test_not_future
    description: The time is not after the clock. {{ doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &timezone
        name: timezone
        type: string
        description: The zone of times that carry none, such as Asia/Tokyo. The default is UTC.
      - &not_future_grace_minutes
        name: grace_minutes
        type: float
        description: How far after it may be.
      - &not_future_as_of
        name: as_of
        type: column
        description: A column to use in place of the clock.

  - name: not_future
    description: vouch.not_future as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *column
      - *timezone
      - *not_future_grace_minutes
      - *not_future_as_of

  - name: test_elapsed
    description: >-
      So many minutes pass between the column and another, or the clock. {{
      doc("vouch_row_test_arguments") }}
    arguments:
      - *model
      - *column_name
      - &elapsed_until
        name: until
        type: column
        description: The later time. The default is the clock.
      - &elapsed_min_minutes
        name: min_minutes
        type: float
        description: The least time between them.
      - &elapsed_max_minutes
        name: max_minutes
        type: float
        description: The greatest time between them.
      - &elapsed_deadline
        name: deadline
        type: bool
        description: Whether a NULL in `until` passes while there is time left.
      - *timezone

  - name: elapsed
    description: vouch.elapsed as a rule for apply_rules. {{ doc("vouch_rule_arguments") }}
    arguments:
      - *column
      - *elapsed_until
      - *elapsed_min_minutes
      - *elapsed_max_minutes
      - *elapsed_deadline
      - *timezone
