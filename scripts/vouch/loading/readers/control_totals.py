"""Holding a table's files to the rows and sums that their sender states under `expect`."""

from collections.abc import Iterable, Mapping
from decimal import MAX_PREC, Decimal, localcontext

from vouch.core.errors import Refusal
from vouch.loading.catalog import Table
from vouch.loading.readers import numbers
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.matching import Match, distinct_files
from vouch.loading.readers.settings import Expected, Settings


def check_control_totals(
    matched: Mapping[Table, list[Match]], settings: Mapping[str, Settings]
) -> None:
    """Reads the files by itself, since a load does not read those that it has already."""
    delivered = {table.name: table for table in matched}
    for name, stated in settings.items():
        if not (expected := stated.expect):
            continue
        if table := delivered.get(name):
            files = distinct_files(table, matched[table], []).values()
            found, unreadable = _measure(table, files, stated, expected.totals)
            where = ", ".join(file.name for file in files)
        else:
            found, unreadable = Expected(0, dict.fromkeys(expected.totals, Decimal())), {}
            where = "the folder, which has no file for it"
        problems = [
            f"a total of {total:f} in {column}, but found {found.totals[column]:f}"
            + (f" and {count} unreadable" if (count := unreadable.get(column)) else "")
            for column, total in expected.totals.items()
            if not _agrees(found.totals[column], total)
        ]
        if expected.rows not in (None, found.rows):
            problems.insert(0, f"{expected.rows} rows, but found {found.rows}")
        if problems:
            raise Refusal(
                f"{name} does not match its control totals in {where}. vouch.yml expects "
                f"{'; and '.join(problems)}. Ask the sender for the whole export, or correct "
                "`expect`."
            )


def _agrees(found: Decimal, stated: Decimal) -> bool:
    """A sender gives a sum of rates to the cent, unless it has more decimals itself."""
    places = max(2, -int(stated.as_tuple().exponent))
    return abs(found - stated) * 2 <= Decimal(1).scaleb(-places)


def _measure(
    table: Table, files: Iterable[DataFile], settings: Settings, columns: Iterable[str]
) -> tuple[Expected, dict[str, int]]:
    """The files' figures, and how many values of each column could not be added."""
    # Arrow is slow to import, and most deliveries state no totals.
    import pyarrow.compute as pc

    from vouch.loading.readers import arrays
    from vouch.loading.readers.delimited import TOTALS_ROW
    from vouch.loading.readers.records import read_records
    from vouch.loading.readers.source import Source

    rows = 0
    totals = dict.fromkeys(columns, Decimal())
    unreadable = dict.fromkeys(totals, 0)
    with localcontext(prec=MAX_PREC):
        for file in files:
            for records in read_records(Source(file, table, settings), spool_folder=None):
                is_data = pc.not_equal(records["_defect"], TOTALS_ROW).fill_null(True)
                rows += is_data.true_count
                for name in totals:
                    values = records[name].filter(is_data)
                    readable = arrays.matches(values, numbers.CANONICAL)
                    totals[name] += sum(map(Decimal, values.filter(readable).to_pylist()))
                    unreadable[name] += readable.false_count
    return Expected(rows, totals), unreadable
