// fct_order_items, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_order_items.parquet")),
    Contract = {
        {"order_id", type text},
        {"order_item_id", Int64.Type},
        {"product_id", type text},
        {"seller_id", type text},
        {"order_status", type text},
        {"purchased_at", type datetime},
        {"ship_by_at", type datetime},
        {"price_brl", Currency.Type},
        {"net_sales_brl", Currency.Type},
        {"freight_value_brl", Currency.Type},
        {"has_missing_product", type logical},
        {"has_invalid_price", type logical},
        {"has_timestamp_violation", type logical},
        {"has_duplicate_review", type logical},
        {"has_unknown_order", type logical},
        {"has_unknown_seller", type logical},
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
