// fct_arr_waterfall, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/fct_arr_waterfall.parquet")),
    Contract = {
        {"month", type date},
        {"starting_arr", Currency.Type},
        {"new_arr", Currency.Type},
        {"expansion_arr", Currency.Type},
        {"contraction_arr", Currency.Type},
        {"churned_arr", Currency.Type},
        {"ending_arr", Currency.Type},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
