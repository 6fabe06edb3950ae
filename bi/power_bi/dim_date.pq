// dim_date, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/dim_date.parquet")),
    Contract = {
        {"date_day", type date},
        {"month_start", type date},
        {"quarter_start", type date},
        {"year_number", Int64.Type},
        {"month_number", Int64.Type},
        {"weekday_number", Int64.Type},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
