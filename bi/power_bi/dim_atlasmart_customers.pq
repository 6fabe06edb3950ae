// dim_atlasmart_customers, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/dim_atlasmart_customers.parquet")),
    Contract = {
        {"customer_version_sk", type text},
        {"customer_id", type text},
        {"email_address", type text},
        {"customer_type", type text},
        {"valid_from", type datetime},
        {"valid_to", type datetime},
        {"is_current", type logical},
        {"has_missing_email", type logical},
        {"has_invalid_customer_type", type logical},
        {"has_duplicate_id", type logical},
        {"is_verified", type logical},
        {"quality_issue_reason", type text},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
