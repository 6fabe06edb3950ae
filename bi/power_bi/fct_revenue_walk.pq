// fct_revenue_walk, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_revenue_walk.parquet")),
    Contract = {
        {"walk", type text},
        {"step_number", Int64.Type},
        {"step", type text},
        {"row_count", Int64.Type},
        {"amount_brl", Currency.Type},
        {"running_total_brl", Currency.Type},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
