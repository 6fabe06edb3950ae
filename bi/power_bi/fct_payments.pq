// fct_payments, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_payments.parquet")),
    Contract = {
        {"order_id", type text},
        {"payment_sequential", Int64.Type},
        {"payment_type", type text},
        {"payment_installments", Int64.Type},
        {"payment_value_brl", Currency.Type},
        {"has_invalid_payment", type logical},
        {"is_zero_payment", type logical},
        {"has_no_installments", type logical},
        {"has_undefined_payment_type", type logical},
        {"has_unknown_order", type logical},
        {"has_unreadable_value", type logical},
        {"is_verified", type logical},
        {"quality_issue_reason", type text},
        {"purchased_at", type datetime},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
