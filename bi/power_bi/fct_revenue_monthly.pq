// fct_revenue_monthly, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_revenue_monthly.parquet")),
    Contract = {
        {"month", type date},
        {"is_complete", type logical},
        {"order_count", Int64.Type},
        {"orders_with_items", Int64.Type},
        {"revenue_brl", Currency.Type},
        {"net_sales_brl", Currency.Type},
        {"cancelled_revenue_brl", Currency.Type},
        {"verified_revenue_brl", Currency.Type},
        {"at_risk_revenue_brl", Currency.Type},
        {"average_order_value_brl", Currency.Type},
        {"month_on_month_change", type number},
        {"year_on_year_change", type number},
        {"year_to_date_revenue_brl", Currency.Type},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
