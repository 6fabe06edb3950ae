macros:
  - name: parse
    description: A column's text as a value of a type, or NULL unless it reads exactly.
    arguments:
      - name: column
        type: column
        description: The column to read.
      - name: type
        type: string
        description: One of integer, money, decimal(p,s), double, boolean, date and timestamp.

  - name: parse_columns
    description: >-
      A query of every row of a relation, with parsed_<column> for each column named, and
      unreadable_values.
    arguments:
      - &parse_columns_relation
        name: relation
        type: any
        description: A ref(), a source(), or the name of a CTE.
      - name: types
        type: dict[string, string]
        description: Each column with the type that vouch.parse reads it as.

  - name: surrogate_key
    description: >-
      A hash of the columns, in which no separator, empty text or NULL can make two keys collide.
    arguments:
      - name: columns
        type: list[string]
        description: The columns of the key.

  - name: new_rows
    description: "For an incremental model: a query of the rows whose key it does not hold yet."
    arguments:
      - *parse_columns_relation
      - name: key
        type: list[string]
        description: The columns that identify a row.

  - name: now
    description: >-
      The clock, as a timestamp in UTC without a zone: the var vouch_as_of, else the present time.

  - name: each_period
    description: >-
      An entry of a select list that gives one row for each period between two times, both included.
    arguments:
      - name: first
        type: string
        description: The start of the first period, as SQL.
      - name: last
        type: string
        description: The start of the last period, as SQL.
      - name: period
        type: string
        description: One of hour, day, week, month, quarter and year.
      - name: type
        type: string
        description: The type of the result. The default is a timestamp.

  - name: literal
    description: A value as a SQL literal that no quote in it can end.
    arguments:
      - name: value
        type: any
        description: A text, a number, a boolean or none.
