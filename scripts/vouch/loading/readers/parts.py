"""Telling the parts of one export from several exports, by the keys that they share."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from vouch.core.errors import Refusal
from vouch.loading.catalog import Table


def refuse_rival_parts(stored: Path, table: Table) -> None:
    """Of a repeated key the first row survives, so a later version would lose to the older."""
    columns = [column.name for column in table.columns]
    with stored.open("rb") as stream:
        rows = pq.ParquetFile(stream).read([*columns, "_file", "_row_id", "_defect"])
    sizes = {each["values"]: each["counts"] for each in pc.value_counts(rows["_file"]).to_pylist()}
    rows = rows.filter(rows["_defect"].is_null()).drop_columns("_defect")
    key = list(table.key)
    firsts = rows.group_by(key, use_threads=False).aggregate([("_row_id", "min")])
    if len(firsts) == len(rows):
        return
    earlier = rows.filter(pc.is_in(rows["_row_id"], firsts["_row_id_min"]))
    pairs = rows.join(earlier, key, join_type="inner", right_suffix=" before")
    pairs = pairs.filter(pc.not_equal(pairs["_file"], pairs["_file before"]))
    differs = pa.repeat(False, len(pairs))
    for name in set(columns) - set(key):
        now, before = pairs[name].fill_null(""), pairs[f"{name} before"].fill_null("")
        differs = pc.or_(differs, pc.not_equal(now, before))
    overlaps = (
        pairs.append_column("differs", differs)
        .group_by(["_file before", "_file"])
        .aggregate([("differs", "count"), ("differs", "sum")])
        .sort_by([("_file", "ascending"), ("_file before", "ascending")])
    )
    for overlap in overlaps.to_pylist():
        first, second = overlap["_file before"], overlap["_file"]
        shared, changed = overlap["differs_count"], overlap["differs_sum"]
        if not _are_strays(shared, changed, among=min(sizes[first], sizes[second])):
            raise Refusal(
                f"{first} and {second} are ambiguous: they share {shared} of their keys "
                f"({', '.join(key)}), {changed} with other values, so they are not parts of one "
                f"export. If each is a full export, name the one to load as the `file` of "
                f"{table.name} in vouch.yml. If the later holds updates, state `mode: delta`."
            )


def _are_strays(shared: int, changed: int, among: int) -> bool:
    """Pages of an export overlap a little, and a source may itself repeat the odd key."""
    return shared <= max(1, among // 2) and changed <= max(among >= 20, among // 100)
