snapshots:
  - name: revenue_restatements
    description: >
      One row a closed month and each version of its figures that was published. It is for analysts
      to query, and no check reads it.
