"""Reads the files of one table, to learn which columns it has and how they are written."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from vouch.core.drafts import FoundColumn
from vouch.core.naming import name_key
from vouch.loading.discovery.forms import is_a_record, observe
from vouch.loading.readers import arrays
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.settings import Settings
from vouch.loading.readers.undeclared import Undeclared, read_undeclared


def header_of(file: DataFile, settings: Settings) -> set[str]:
    return {name_key(column.name) for column in read_undeclared(file, settings)[0].columns}


def survey(files: Sequence[DataFile], settings: Settings, notes: list[str]) -> list[FoundColumn]:
    """None at all if the files have no rows. A column that some of them lack is optional."""
    found: dict[str, FoundColumn] = {}
    left_out: dict[str, str] = {}
    rows = 0
    for file in files:
        source, batches = read_undeclared(file, settings)
        columns = _meet(found, source, settings, is_first=file is files[0])
        for batch in batches:
            is_sound = pc.equal(batch.defects.fill_null("nested value"), "nested value")
            rows += is_sound.true_count
            for name, column in columns.items():
                values = batch.cells[name].filter(is_sound)
                # An exporter of JSON leaves out the keys of nulls, perhaps in all of a later file.
                column.is_optional |= file.format == "json" and bool(values.null_count)
                if _is_nested(batch.cells[name], batch.defects):
                    left_out[column.header] = "it holds lists or objects"
                observe(column, _replaced(values, column, settings))
        nested = source.extra_names() if file.format == "parquet" else []
        left_out |= dict.fromkeys(nested, "it holds lists, structs or bytes")

    if files[0].format in ("delimited", "workbook") and is_a_record(list(found.values())):
        raise files[0].refusal("its first row looks like a record. Put a header above it.")
    notes.extend(
        f"{files[0].name}: the column {header[:60]!r} stays in raw only, since {cause}."
        for header, cause in left_out.items()
    )
    marker = name_key(settings.deleted or "")
    kept = [
        column
        for column in found.values()
        if column.header not in left_out
        and not (marker and name_key(column.header) == marker)
        and not _is_filler(column)
    ]
    return kept if rows else []


def _meet(
    found: dict[str, FoundColumn], source: Undeclared, settings: Settings, is_first: bool
) -> dict[str, FoundColumn]:
    """The file's columns by their headers. A later file may spell a header in another way."""
    stated = {name_key(header): name for name, header in settings.columns.items()}
    headers = [column.name for column in source.columns]
    unmet = {name_key(header): column for header, column in found.items() if header not in headers}
    columns = {}
    for each in source.columns:
        key = name_key(each.name)
        if not (column := found.get(each.name) or unmet.pop(key, None)):
            is_optional = each.optional or not is_first
            column = found[each.name] = FoundColumn(
                each.name, stated.get(key), is_optional=is_optional
            )
        columns[each.name] = column
    for column in unmet.values():
        column.is_optional = True
    return columns


def _is_nested(values: pa.Array, defects: pa.Array) -> bool:
    suspects = values.filter(pc.equal(defects, "nested value"))
    return bool(arrays.matches(suspects, r"(?s)\{.*\}|\[.*\]").true_count)


def _replaced(values: pa.Array, column: FoundColumn, settings: Settings) -> pa.Array:
    """With the `values` that vouch.yml states for the column."""
    key = name_key(column.stated_name or column.header)
    mapping = next((m for name, m in settings.values.items() if name_key(name) == key), None)
    if not mapping:
        return values
    values = pc.utf8_trim_whitespace(values)
    return arrays.rewrite(values, pc.is_in(values, pa.array(list(mapping))), mapping.get)


def _is_filler(column: FoundColumn) -> bool:
    """A separator at each line's end makes a nameless column, as do pandas' row numbers."""
    is_nameless = column.is_optional and column.header.removeprefix("column ").isdigit()
    is_index = column.header in ("column 1", "Unnamed: 0", "__index_level_0__")
    return (is_nameless and not column.forms) or (
        is_index and column.forms.keys() == {"digits"} and bool(column.short_values & {"0", "1"})
    )
