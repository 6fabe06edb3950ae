"""A program that prints the workbook on its standard input as JSON lines. `sheets` runs it.

calamine reserves memory for every cell between a sheet's corners, and ends the process if it
cannot. So it runs apart from vouch, under a cap.

Its arguments are the file's extension and the cap in bytes. Given also a JSON list of sheets, it
prints each one's rows and then `null`. Otherwise it prints each name, and whether it is visible.
"""

import io
import json
import sys
import tempfile
from contextlib import suppress

import python_calamine as calamine

from vouch.loading.readers import limits
from vouch.loading.readers.sheets import Failure


def _open(content: bytes, extension: str) -> calamine.CalamineWorkbook:
    try:
        return calamine.load_workbook(io.BytesIO(content))
    except calamine.CalamineError:
        # Only for a file with an extension does calamine say what is wrong.
        with tempfile.NamedTemporaryFile(suffix=extension) as named:
            named.write(content)
            named.flush()
            return calamine.load_workbook(named.name)


def _print(book: calamine.CalamineWorkbook, names: list[str]) -> int:
    cells, encode = 0, json.JSONEncoder(default=_spell).encode
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end:
            cells += (sheet.end[0] + 1) * sheet.width
            if cells > limits.WORKBOOK_CELLS:
                return Failure.TOO_LARGE
            for row in sheet.iter_rows(preserve_errors=True):
                sys.stdout.write(encode(row) + "\n")
        print("null")
    return 0


def _spell(cell: object) -> object:
    return [cell.value] if isinstance(cell, calamine.CellError) else str(cell)


def _cap(memory: int) -> None:
    """Windows has no such cap, and refuses by itself memory that it cannot provide."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # This fails where a lower cap is in force already.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def main(extension: str, memory: str, sheets: str | None = None) -> int:
    _cap(int(memory))
    try:
        book = _open(sys.stdin.buffer.read(), extension)
        if sheets:
            return _print(book, json.loads(sheets))
    except calamine.PasswordError:
        return Failure.PASSWORD
    except MemoryError:
        return Failure.TOO_LARGE
    except calamine.CalamineError as error:
        # calamine has a far higher limit of its own, and no exception class for it.
        if "cells requested" in str(error):
            return Failure.TOO_LARGE
        sys.exit(str(error))
    for sheet in book.sheets_metadata:
        if sheet.typ == calamine.SheetTypeEnum.WorkSheet:
            print(json.dumps([sheet.name, sheet.visible == calamine.SheetVisibleEnum.Visible]))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
