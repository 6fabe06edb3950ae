// fct_reviews, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_reviews.parquet")),
    Contract = {
        {"review_id", type text},
        {"order_id", type text},
        {"review_score", Int64.Type},
        {"has_comment", type logical},
        {"asked_at", type datetime},
        {"answered_at", type datetime},
        {"has_invalid_score", type logical},
        {"is_duplicate_review", type logical},
        {"has_several_reviews", type logical},
        {"has_unknown_order", type logical},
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
