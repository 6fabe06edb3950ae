models:
  - name: revenue_by_channel
    description: One row a day, with a column for each channel.
    data_tests:
      - dbt_utils.unique_combination_of_columns:
          arguments: {combination_of_columns: [order_date]}
      - vouch.reconciles:
          arguments:
            to: ref('orders')
            measures: [sum(web + store)]
            to_measures: [sum(gross)]
