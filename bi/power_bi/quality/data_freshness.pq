// data_freshness: one row, with the oldest load among the sources that are expected most often.
let
    Results = Table.SelectColumns(
        Parquet.Document(File.Contents(ExportFolder & "/latest_results.parquet")),
        {"check_name", "relation", "run_at", "observed"}
    ),
    Checks = Table.SelectColumns(
        Parquet.Document(File.Contents(ExportFolder & "/checks.parquet")),
        {"check_name", "relation", "kind", "limit_minutes"}
    ),
    Joined = Table.Join(Results, {"check_name", "relation"}, Checks, {"check_name", "relation"}),
    // A freshness check observes the age of its data, in minutes.
    Ages = Table.SelectRows(Joined, each [limit_minutes] <> null and [observed] <> null),
    Loads = Table.AddColumn(Ages, "current_until", each [run_at] - #duration(0, 0, [observed], 0), type datetime),
    Ranked = Table.AddColumn(Loads, "is_on_a_model", each [kind] <> "source_fresh", type logical),
    First = Table.FirstN(Table.Sort(Ranked, {"is_on_a_model", "limit_minutes", "current_until"}), 1)
in
    Table.SelectColumns(First, {"current_until"})
