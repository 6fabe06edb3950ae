models:
  - name: fct_revenue_walk
    description: >
      One row a step of two walks: from the source's total to verified revenue, and from price plus
      freight to payments. A walk's last running total is where it arrives.
    config:
      meta:
        grain: [walk, step_number]
        derived: [step, row_count, amount_brl, running_total_brl]
        thresholds: {vanished: 75%}
    data_tests:
      - vouch.unique_key:
          name: fct_revenue_walk_grain
          arguments: {columns: [walk, step_number]}
      - vouch.row_count:
          name: fct_revenue_walk_not_empty
          arguments: {min: 2}
      - vouch.in_set:
          name: fct_revenue_walk_is_one_of_two
          arguments: {column_name: walk, values: [to verified revenue, to payments]}
      - vouch.holds:
          name: fct_revenue_walk_steps_follow
          arguments:
            expression: >-
              running_total_brl - amount_brl = lag(running_total_brl, 1, 0) over (partition by walk
              order by step_number) and step_number = row_number() over (partition by walk order by
              step_number)
      - vouch.reconciles:
          name: fct_revenue_walk_reaches_verified_revenue
          arguments:
            to: ref('fct_order_items')
            measures: [sum(amount_brl)]
            to_measures: ["coalesce(sum(price_brl) filter (where is_verified), 0)"]
          config: {where: walk = 'to verified revenue'}
      - vouch.reconciles:
          name: fct_revenue_walk_reaches_payments
          arguments:
            to: ref('fct_payments')
            measures: [sum(amount_brl)]
            to_measures: ["coalesce(sum(payment_value_brl), 0)"]
          config: {where: walk = 'to payments'}
    columns:
      - name: walk
        data_type: string
        description: >-
          Which walk the step is in: `to verified revenue` or `to payments`.
        constraints: [{type: not_null}]
      - name: step_number
        data_type: bigint
        description: The step's place in its walk.
        constraints: [{type: not_null}]
      - name: step
        data_type: string
        description: >
          What the step adds or takes away. A row with several reasons is in one step that names
          them all.
        constraints: [{type: not_null}]
      - name: row_count
        data_type: bigint
        description: The number of lines, orders or payments in the step.
        constraints: [{type: not_null}]
      - name: amount_brl
        data_type: decimal(18, 2)
        description: What the step adds, in BRL. It is negative for an exclusion.
        constraints: [{type: not_null}]
      - name: running_total_brl
        data_type: decimal(18, 2)
        description: The walk's total after the step, in BRL.
        constraints: [{type: not_null}]
      - name: _source_loaded_at
        data_type: timestamp
        description: "{{ doc('source_loaded_at') }}"
        constraints: [{type: not_null}]
      - name: _dbt_updated_at
        data_type: timestamp
        description: "{{ doc('dbt_updated_at') }}"
        constraints: [{type: not_null}]
