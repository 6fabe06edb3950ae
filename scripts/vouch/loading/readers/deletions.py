"""Reading the column that marks a row as removed at the source."""

import pyarrow as pa
import pyarrow.compute as pc

from vouch.loading.readers.source import DELETED, Source

_YES = ("true", "t", "yes", "1")
_NO = ("false", "f", "no", "0")


def read_marks(source: Source, rows: pa.RecordBatch) -> pa.Array:
    """Whether each row is deleted. A defective one never is, as its fields may have slipped."""
    sound = rows["_defect"].is_null()
    marks = pc.if_else(sound, pc.utf8_lower(rows[DELETED.name]), None).fill_null(_NO[0])
    unknown = rows.filter(pc.invert(pc.is_in(marks, pa.array(_YES + _NO))))
    if len(unknown):
        raise source.file.refusal(
            f"{unknown[DELETED.name][0].as_py()[:40]!r} in {source.settings.deleted} does not say "
            f"whether the row is deleted. Use one of {', '.join(_YES + _NO)}, or leave it empty.",
            unknown["_line"][0].as_py(),
        )
    deleted = pc.is_in(marks, pa.array(_YES))
    source.has_live_rows |= bool(pc.and_not(sound, deleted).true_count)
    return deleted
