macros:
  - name: delivered_rows
    description: >-
      A query of the current rows of a source table that is loaded from files: its declared columns
      with their types, unreadable_values, and the provenance that apply_delivery_rules needs.
    arguments:
      - &source_name
        name: source_name
        type: string
        description: The source.
      - &table_name
        name: table_name
        type: string
        description: The source table.
      - name: types
        type: dict[string, string]
        description: For each column that is not text, a type of vouch.parse.
      - name: missing_values
        type: list[string]
        description: Texts that stand for no value in those columns, in any letter case.

  - name: apply_delivery_rules
    description: >-
      apply_rules for a delivered table, with its ledger and quarantine. It adds the rules that set
      aside a damaged record, and a key that is missing or repeated. It also takes `action` and the
      labels of a check, as defaults for its rules.
    arguments:
      - name: relation
        type: any
        description: The name of a CTE that has _row_id and _defect.
      - *source_name
      - *table_name
      - name: grain
        type: list[string]
        description: The columns that identify a row, if any do.
      - name: amount
        type: column
        description: The row's money.
      - name: raw_amount
        type: column
        description: Its name in the source table, if that differs.
      - &amount_type
        name: amount_type
        type: string
        description: The type that the source's amount is read as. The default is money.
      - name: rules
        type: list[any]
        description: Further rules. The name of one that is given none starts with the table's.

  - name: raw_origin
    description: The `origin` of apply_rules, for a source table that is loaded from files.
    arguments:
      - *source_name
      - *table_name
      - name: amount
        type: column
        description: Its money.
      - *amount_type

  - name: is_well_formed
    description: A rule that quarantines a record which the loader could not cut into its columns.
    arguments:
      - &prefix
        name: table_name
        type: string
        description: Starts the rule's name.

  - name: is_readable
    description: A rule that a row breaks when it has unreadable_values.
    arguments:
      - *prefix
      - &action
        name: action
        type: string
        description: Either flag, note or quarantine.

  - name: ids_are_whole
    description: A rule that no id is in scientific notation, as a spreadsheet saves a long number.
    arguments:
      - *prefix
      - &columns
        name: columns
        type: list[string]
        description: The columns of text to judge.
      - *action

  - name: text_is_legible
    description: A rule that no text is garbled, as it is when it was read in the wrong encoding.
    arguments:
      - *prefix
      - *columns
      - *action

  - name: test_has_accepted_rows
    description: >-
      The model holds the rows that another did not quarantine, with the same values in the columns
      that both have.
    arguments:
      - name: model
        type: relation
        description: The relation under test. dbt fills it in.
      - name: of
        type: relation
        description: The model that calls apply_rules.
