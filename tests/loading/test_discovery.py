"""Which tables `vouch add` finds in a folder, and that a build then finds their files again."""

import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from unknown_files import NOW, added, write_csv
from vouch.core.errors import Refusal
from vouch.loading.catalog import read_tables
from vouch.loading.raw_zone import RawZone


def write(folder, *names, header=("id", "size"), start=0):
    for number, name in enumerate(names, start):
        write_csv(folder / name, header, [[f"a{number}", 1], [f"b{number}", 2]])


def loaded(tmp_path, folder="data"):
    """The table of each file, as a build loads it by the sources that were written."""
    raw = RawZone(tmp_path / "raw", read_tables(tmp_path / "project"))
    return {(file.file, file.table) for file in raw.load(tmp_path / folder, NOW).delivery.files}


@pytest.mark.parametrize(
    "tables",
    [
        {"Order Items.CSV": "order_items", "salesLeads.csv": "sales_leads", "co2.csv": "co2"},
        {"shop_orders_export.csv": "orders", "Übersicht (final).csv": "ubersicht"},
        {"erp_a_data.csv": "a", "erp_b_data.csv": "b", "erp_c_data.csv": "c", "d.csv": "d"},
        {f"{name}.csv": name for name in ("orders", "order_items", "order_fees", "order_notes")},
        {"orders_1.csv": "orders", "orders_2.csv": "orders", "01_users.csv": "users"},
        {"shop_users.csv": "shop_users", "users.csv": "users"},
        {"orders1.csv": "orders", "orders2.csv": "orders"},
        {"orders/2026-01.csv": "orders", "orders/year=2026/part-0.csv": "orders"},
        {"2026.csv": "shop", "3d models.csv": "shop_3d_models"},
    ],
    ids=lambda tables: next(iter(tables)),
)
def test_a_table_is_named_after_its_file(tmp_path, tables):
    write(tmp_path / "data", *tables)

    added(tmp_path)

    assert loaded(tmp_path) == set(tables.items())


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("sales_2026-01-05.csv", "sales_2026-02-05.csv"),
        ("2026-01-05 sales.csv", "2026-02-05 sales.csv"),
        ("Sales (Jan 2026).csv", "Sales (March 2026).csv"),
        ("sales_v1.csv", "sales_v2.csv"),
    ],
)
def test_the_next_export_may_have_another_date_in_its_name(tmp_path, first, later):
    write(tmp_path / "data", first)
    write(tmp_path / "later", later, "sales_targets.csv")

    added(tmp_path)

    assert loaded(tmp_path, "later") == {(later, "sales")}


def test_numbered_files_with_other_columns_are_other_tables(tmp_path):
    write(tmp_path / "data", "table1.csv")
    write(tmp_path / "data", "table2.csv", header=("code", "weight"))

    added(tmp_path)

    assert loaded(tmp_path) == {("table1.csv", "table1"), ("table2.csv", "table2")}


def test_a_column_that_one_part_lacks_is_optional(tmp_path):
    write(tmp_path / "data", "survey_2025.csv")
    write_csv(tmp_path / "data/survey_2026.csv", ["ID", "Size", "Colour"], [["c", 3, "red"]])

    drafts, _ = added(tmp_path)

    assert {f.name: f.is_optional for f in drafts["survey"].fields} == {
        "id": False,
        "size": False,
        "colour": True,
    }


def test_every_format_is_read(tmp_path):
    data, rows = tmp_path / "data", [{"id": "007", "total": 1.5, "tags": ["a"]}]
    write(data, "plain.csv")
    (data / "lines.jsonl").write_text(json.dumps(rows[0]))
    (data / "array.json").write_text(json.dumps(rows))
    pq.write_table(pa.Table.from_pylist(rows), data / "columns.parquet")
    with zipfile.ZipFile(data / "export.zip", "w") as archive:
        archive.writestr("packed.tsv", "id\ttotal\n007\t1.5\n")

    drafts, notes = added(tmp_path)

    for name in ("lines", "array", "columns", "packed"):
        assert {f.name: f.type for f in drafts[name].fields} == {
            "id": "text",
            "total": "decimal(18, 4)",
        }
    assert sum("'tags' stays in raw only" in note for note in notes) == 3
    assert len(loaded(tmp_path)) == 5


def test_each_sheet_of_a_workbook_is_a_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Read me"
    sheets = {
        "Read me": [["Made by Finance"], ["Do not edit"]],
        "Orders": [["Orders of May"], [], ["Order ID", "Total"], [1, 2.5], [2, 4]],
        "Returned Goods": [["Order ID", "Why"], [1, "late"]],
    }
    for name, rows in sheets.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    (tmp_path / "data").mkdir()
    book.save(tmp_path / "data/orders.xlsx")

    added(tmp_path)

    assert loaded(tmp_path) == {("orders.xlsx", "orders"), ("orders.xlsx", "returned_goods")}


def test_it_says_what_it_leaves_out(tmp_path):
    write(tmp_path / "data", "orders.csv", "orders_backup.csv", "README.txt", "logo.png")
    write_csv(tmp_path / "data/unused.csv", ["id", "size"], [])

    drafts, notes = added(tmp_path)

    assert list(drafts) == ["orders"]
    assert sorted(notes) == [
        "README.txt was left out: it is not a file of data.",
        "logo.png was left out: it is not a file of data.",
        "orders_backup.csv was left out: it looks like a spare copy.",
        "unused.csv was left out: it has no rows.",
    ]


def test_vouch_yml_names_tables_and_columns(tmp_path):
    write_csv(
        tmp_path / "data/x17.csv", ["Nr", "Wert", "Weg"], [[1, "frei", 0], [2, "5", 0]], "cp1252"
    )
    (tmp_path / "data/vouch.yml").write_text(
        "deals: {file: x17.csv, columns: {amount: Wert}, values: {amount: {frei: 0}}, deleted: Weg}"
    )

    drafts, _ = added(tmp_path)

    assert {f.name: f.kind for f in drafts["deals"].fields} == {"nr": "text", "amount": "number"}
    assert loaded(tmp_path) == {("x17.csv", "deals")}


def test_a_refusal_names_the_table_that_a_setting_goes_under(tmp_path):
    write_csv(tmp_path / "data/Städte Export.csv", ["id", "city"], [[1, "Köln"]], "cp1252")

    with pytest.raises(Refusal, match=r"State its `encoding` .* its table is `stadte`"):
        added(tmp_path)

    (tmp_path / "data/vouch.yml").write_text("stadte: {encoding: cp1252}")
    assert list(added(tmp_path)[0]) == ["stadte"]


def test_a_file_without_a_header_is_refused(tmp_path):
    write_csv(tmp_path / "data/people.csv", [1, "Ada", "2026-01-05"], [[2, "Bo", "2026-01-06"]])

    with pytest.raises(Refusal, match="its first row looks like a record"):
        added(tmp_path)


def test_years_may_head_their_figures(tmp_path):
    write_csv(tmp_path / "data/budget.csv", ["team", 2025, 2026], [["a", 1, 2]])

    fields = added(tmp_path)[0]["budget"].fields

    assert [field.name for field in fields] == ["team", "column_2025", "column_2026"]


def test_two_exports_of_one_table_are_refused(tmp_path):
    for day, status in [(1, "open"), (2, "paid")]:
        rows = [[number, status] for number in range(50)]
        write_csv(tmp_path / f"data/orders_2026-01-0{day}.csv", ["order_id", "status"], rows)

    with pytest.raises(Refusal, match="they share 50 of their keys"):
        added(tmp_path)


def test_two_domains_may_each_have_a_file_of_one_name(tmp_path):
    write(tmp_path / "data", "users.csv")
    added(tmp_path)
    (tmp_path / "data").rename(tmp_path / "first")
    write(tmp_path / "data", "users.csv", header=("login", "age"))

    added(tmp_path, "forum")

    assert loaded(tmp_path, "first") == {("users.csv", "users")}
    assert loaded(tmp_path) == {("users.csv", "forum_users")}
