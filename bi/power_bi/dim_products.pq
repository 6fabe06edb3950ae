// dim_products, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/dim_products.parquet")),
    Contract = {
        {"product_id", type text},
        {"category", type text},
        {"category_portuguese", type text},
        {"name_length", Int64.Type},
        {"description_length", Int64.Type},
        {"photo_count", Int64.Type},
        {"weight_g", Currency.Type},
        {"length_cm", Currency.Type},
        {"height_cm", Currency.Type},
        {"width_cm", Currency.Type},
        {"is_missing_category", type logical},
        {"is_missing_translation", type logical},
        {"is_missing_dimensions", type logical},
        {"has_zero_weight", type logical},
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
