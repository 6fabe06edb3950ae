"""A sheet gives what the same table gives as CSV."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
import xlwt
from loader_kit import HEADER, A, B, Scratch
from odf import opendocument, table, text

from vouch.loading.readers import limits

NAMES = ["id", "city", "amount", "sold_at"]
ROW = ["A", "Rio", 1200.5, datetime.fromisoformat("2026-09-03 10:00")]
ORDERS = [NAMES, ROW]
COLUMNS = ", ".join(NAMES)


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def xlsx(sheets, hidden=(), cells=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell in cells:
            sheet[cell] = "x"
    return saved(book.save)


def xls(sheets):
    book = xlwt.Workbook()
    dated = xlwt.easyxf(num_format_str="M/D/YY h:mm")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                if value is not None:
                    sheet.write(r, c, value, *[dated] * isinstance(value, datetime))
    return saved(book.save)


def ods(sheets, repeat=1):
    def cell(value):
        if isinstance(value, datetime):
            return table.TableCell(valuetype="date", datevalue=value.isoformat())
        if isinstance(value, int | float):
            return table.TableCell(valuetype="float", value=value, numbercolumnsrepeated=repeat)
        made = table.TableCell(valuetype="string") if value else table.TableCell()
        for line in (value or "").splitlines():
            made.addElement(text.P(text=line))
        return made

    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow(numberrowsrepeated=repeat))
            for value in row or [None]:
                line.addElement(cell(value))
    return saved(book.write)


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_a_sheet_is_read_with_its_types_and_its_row_numbers(tmp_path, save):
    rows = [
        [],
        [None, "Sales, September"],
        [],
        [None, *NAMES],
        [None, "007", 'São "Paulo",\nSP', 1.234, ROW[3]],
        [],
        [None, 12, "NA", "1.200,50", "14/09/2026 16:30"],
        [None, 123456789012345678, None, 0.1 + 0.2],
        [None, "Total", None, 1202.034],
    ]
    scratch = Scratch(tmp_path)

    report = scratch.load({f"orders.{save.__name__}": save({"Notes": [["Hello"]], "Data": rows})})

    assert scratch.rows(f"{COLUMNS}, _line, _defect") == [
        ("007", 'São "Paulo",\nSP', "1.234", "2026-09-03 10:00:00", 5, None),
        ("12", "NA", "1200.50", "2026-09-14 16:30:00", 7, None),
        ("1.23456789012346E+17", None, "0.3", None, 8, None),
        ("Total", None, "1202.034", None, 9, "totals row"),
    ]
    assert "from the sheet 'Data', not 'Notes'" in report.notes[0]
    assert "cells of id hold numbers" in "".join(report.notes)


def test_an_error_is_never_an_empty_cell_or_a_text(tmp_path):
    scratch = Scratch(tmp_path)

    scratch.load({"orders.xlsx": xlsx({"S": [NAMES, ["A", "Rio", "#DIV/0!"], ["B", "#N/A", 1]]})})

    assert scratch.rows("city, amount, _defect") == [
        ("Rio", "#DIV/0!", None),
        ("#N/A", "1", "error cell"),
    ]


def test_sheets_named_after_tables_feed_them(tmp_path):
    scratch = Scratch(tmp_path)
    sheets = {"Order Items": [["id", "price"], ["A", 2]], "Orders": ORDERS, "Last year": ORDERS}

    scratch.load({"export.xlsx": xlsx(sheets)})

    assert (scratch.rows("id"), scratch.rows("price", "order_items")) == (["A"], ["2"])


def test_rival_sheets_need_sheet_unless_they_are_hidden(tmp_path):
    scratch = Scratch(tmp_path)
    sheets = {"May": ORDERS, "June": [NAMES, ["B"]]}
    book = {"orders.xlsx": xlsx(sheets)}

    assert "'May', 'June' each have the columns of orders. State its `sheet`" in scratch.refusal(
        book
    )
    assert "no sheet 'July'" in scratch.refusal(book | {"vouch.yml": "orders: {sheet: July}"})
    scratch.load(book | {"vouch.yml": "orders: {sheet: june}"})
    scratch.load({"orders.xlsx": xlsx(sheets, hidden=["June"])})
    assert scratch.rows("id") == ["B", "A"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("orders.csv", lambda: xlsx({"S": ORDERS}), "this is a workbook (.xlsx or .ods)"),
        ("orders.json", lambda: xls({"S": ORDERS}), "this is an .xls workbook"),
        ("orders.xls", lambda: HEADER + A + B, "another kind of file under a workbook's name"),
        ("orders.xlsx", lambda: xlsx({"S": ORDERS})[:-200], "damaged workbook"),
        ("orders.xlsx", lambda: xlsx({"S": []}), "is empty"),
        ("orders.xlsx", lambda: xlsx({"S": [NAMES[:3]]}), "missing column sold_at"),
        ("orders.xlsx", lambda: xlsx({"S": [NAMES, ["A", "", "1.200"]]}), "line 2: '1.200'"),
        ("orders.xlsx", lambda: xlsx({"S": ORDERS}, cells=["XFD1048576"]), "5,000,000 cells"),
        ("orders.xlsx", lambda: xlsx({"S": ORDERS}, cells=["F1000000"]), "5,000,000 cells"),
        ("orders.ods", lambda: ods({"S": [[1]]}, repeat=9_000), "5,000,000 cells"),
        ("orders.ods", lambda: ods({"S": [[1]]}, repeat=16_000), "5,000,000 cells"),
    ],
)
def test_a_refusal_gives_the_true_cause(tmp_path, name, content, message):
    assert message in Scratch(tmp_path).refusal({name: content()})


def test_too_many_cells_are_refused_before_any_is_parsed(tmp_path):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("sheet1.xml", b"</c>" * (limits.WORKBOOK_CELLS + 1))

    assert "5,000,000 cells" in Scratch(tmp_path).refusal({"orders.xlsx": stream.getvalue()})
