// dim_geolocation, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/dim_geolocation.parquet")),
    Contract = {
        {"zip_prefix", type text},
        {"city", type text},
        {"state", type text},
        {"latitude", type number},
        {"longitude", type number},
        {"point_count", Int64.Type},
        {"valid_point_count", Int64.Type},
        {"has_no_centroid", type logical},
        {"has_several_states", type logical},
        {"is_verified", type logical},
        {"quality_issue_reason", type text},
        {"_source_loaded_at", type datetime},
        {"_dbt_updated_at", type datetime}
    },
    Names = List.Transform(Contract, each _{0}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
