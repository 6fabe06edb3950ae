// dim_atlasmart_customers_clean, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/dim_atlasmart_customers_clean.parquet")),
    Contract = {
        {"customer_id", type text},
        {"email_address", type text},
        {"customer_type", type text},
        {"valid_from", type datetime},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
