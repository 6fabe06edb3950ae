"""Reads one file into DuckDB as it is, with no declaration and outside any warehouse."""

import glob
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from vouch.core.errors import Refusal
from vouch.core.progress import say
from vouch.core.sql import identifier, literal
from vouch.engines.duckdb import Connection, DatabaseError
from vouch.loading.readers.files import FORMATS, DataFile
from vouch.loading.readers.settings import Settings

# With any of these, a record's values cannot be told apart. Other oddities show as differences.
_DAMAGE = ("stray quote", "too many fields", "not JSON", "not a JSON object", "repeated key")
_SETTING = re.compile(r"State its `(\w+)` in vouch\.yml")


@dataclass(frozen=True)
class LoadedFile:
    relation: str
    """As SQL."""
    is_text: bool
    """Whether the format has no types, so that every column is text."""
    has_decimal_comma: bool = False


class _NamedFile(DataFile):
    def refusal(self, problem: str, line: int | None = None) -> Refusal:
        """Here the settings are options, and there is no folder of a delivery."""
        problem = _SETTING.sub(r"Give --\1", problem).replace(", or remove it from the folder", "")
        return super().refusal(problem, line)


def is_data_file(name: str) -> bool:
    file = DataFile(Path(name), name)
    return bool(file.format) or file.extension == ".zip"


def load_file(
    connection: Connection, path: Path, name: str, table: str, settings: Settings
) -> LoadedFile:
    """`name` is for messages, and `table` for a temporary table, should the file need one."""
    file = _unpacked(_NamedFile(path, name))
    if file.format == "parquet":
        return LoadedFile(_parquet(connection, file), is_text=False)
    return _text(connection, file, table, settings)


def _unpacked(file: DataFile) -> DataFile:
    if file.extension == ".zip":
        from vouch.loading.readers.archives import members

        inside = [m for m in members(file) if m.format and not Path(m.name).name.startswith(".")]
        if len(inside) != 1:
            raise file.refusal(f"it holds {len(inside)} data files, and not one. Unpack it.")
        return inside[0]
    if not file.format:
        raise file.refusal(f"its name must end in one of {', '.join(FORMATS)}, .gz or .zip.")
    return file


def _parquet(connection: Connection, file: DataFile) -> str:
    if file.gzipped or file.member:
        raise file.refusal("Parquet is compressed already. Unpack it.")
    # DuckDB would take `o[1].parquet` for a pattern, and a folder named `id=9` for a column.
    place = literal(glob.escape(str(file.path.resolve())))
    relation = f"read_parquet({place}, hive_partitioning = false)"
    with file.open():
        try:
            connection.execute(f"describe from {relation}")
        except DatabaseError:
            raise file.refusal("the file is not Parquet, or is damaged. Export it again.") from None
    return relation


def _text(connection: Connection, file: DataFile, table: str, settings: Settings) -> LoadedFile:
    # These take as long to import as a small Parquet file takes to compare.
    import pyarrow as pa
    import pyarrow.compute as pc

    from vouch.loading.readers import arrays
    from vouch.loading.readers.undeclared import read_undeclared

    file.digest()
    source, batches = read_undeclared(file, settings)
    names = [column.name for column in source.columns]
    if not names:
        raise file.refusal("it holds no object, so it has no columns.")
    for name, count in Counter(name.lower() for name in names).items():
        if count > 1:
            raise file.refusal(f"two columns are named {name!r}, but for their case.")
    columns = ", ".join(f"{identifier(name or ' ')} varchar" for name in names)
    connection.execute(f"create temporary table {table} ({columns})")
    for batch in batches:
        if batch.defects.null_count < len(batch.defects):
            for line, defect in zip(
                batch.lines.to_pylist(), batch.defects.to_pylist(), strict=True
            ):
                if defect in _DAMAGE:
                    raise file.refusal(f"the record cannot be read: {defect}. Repair it.", line)
        cells = [batch.cells[name] for name in names]
        if source.is_padded:
            cells = [pc.utf8_ltrim(values, " ") for values in cells]
        cells = cells if file.format == "json" else list(map(arrays.blank_to_null, cells))
        connection.from_arrow(pa.table(cells, list(map(str, range(len(names)))))).insert_into(table)
    # A separator at the end of each line makes a column with no name and no value.
    for name in (c.name for c in reversed(source.columns[1:]) if c.optional):
        if connection.execute(f"select count({identifier(name)}) from {table}").fetchall() == [
            (0,)
        ]:
            connection.execute(f"alter table {table} drop column {identifier(name)}")
    for note in source.notes:
        if "skipped" in note:
            say(note)
    return LoadedFile(table, is_text=True, has_decimal_comma=source.separator == ";")
