// fct_closed_won, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_closed_won.parquet")),
    Contract = {
        {"opportunity_id", type text},
        {"close_date", type date},
        {"amount", Currency.Type},
        {"opportunity_type", type text},
        {"acv", Currency.Type},
        {"start_date", type date},
        {"end_date", type date},
        {"source_system", type text},
        {"sf_id", type text},
        {"has_invalid_amount", type logical},
        {"has_no_close_date", type logical},
        {"has_invalid_acv", type logical},
        {"has_invalid_term", type logical},
        {"has_missing_sf_id", type logical},
        {"has_unreadable_value", type logical},
        {"is_verified", type logical},
        {"quality_issue_reason", type text},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
