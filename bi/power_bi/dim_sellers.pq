// dim_sellers, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/dim_sellers.parquet")),
    Contract = {
        {"seller_id", type text},
        {"zip_prefix", type text},
        {"city", type text},
        {"state", type text},
        {"has_unlocated_zip", type logical},
        {"is_verified", type logical},
        {"quality_issue_reason", type text},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
