// fct_deliveries, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_deliveries.parquet")),
    Contract = {
        {"order_id", type text},
        {"origin_state", type text},
        {"destination_state", type text},
        {"delivered_at", type datetime},
        {"days_to_deliver", Int64.Type},
        {"is_late", type logical},
        {"days_late", Int64.Type},
        {"seller_days_late", Int64.Type},
        {"carrier_days_late", Int64.Type},
        {"review_score", type number},
        {"is_verified", type logical},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
