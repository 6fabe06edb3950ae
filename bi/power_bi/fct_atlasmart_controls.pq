// fct_atlasmart_controls, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_atlasmart_controls.parquet")),
    Contract = {
        {"received_rows", Int64.Type},
        {"quarantined_rows", Int64.Type},
        {"superseded_rows", Int64.Type},
        {"line_count", Int64.Type},
        {"order_count", Int64.Type},
        {"units", Int64.Type},
        {"revenue_usd", Currency.Type},
        {"cost_usd", Currency.Type},
        {"gross_profit_usd", Currency.Type},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
