// dim_customers, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/dim_customers.parquet")),
    Contract = {
        {"user_sk", type text},
        {"customer_unique_id", type text},
        {"zip_prefix", type text},
        {"city", type text},
        {"state", type text},
        {"has_unlocated_zip", type logical},
        {"order_count", Int64.Type},
        {"first_ordered_at", type datetime},
        {"last_ordered_at", type datetime},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
