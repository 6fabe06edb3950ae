// fct_atlasmart_sales, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_atlasmart_sales.parquet")),
    Contract = {
        {"event_id", type text},
        {"order_id", type text},
        {"line_id", Int64.Type},
        {"customer_id", type text},
        {"customer_version_sk", type text},
        {"product_id", type text},
        {"channel", type text},
        {"quantity", Int64.Type},
        {"amount_usd", Currency.Type},
        {"cost_usd", Currency.Type},
        {"gross_profit_usd", Currency.Type},
        {"event_at", type datetime},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
