"""Which file feeds which table, and what vouch.yml changes."""

import gzip
import os

import pytest
from loader_kit import HEADER, NOW, A, B, C, Scratch

from vouch.core.errors import Refusal

ITEMS = {"order_items.csv": "id,price\nA,1\n"}


@pytest.mark.parametrize(
    "name",
    [
        "ORDERS.CSV",
        "Shop Orders Dataset.tsv",
        "orders.txt",
        "orders_1.csv",
        "orders-2018-01.csv",
        "orders (1).csv",
        "orders.part2.csv",
        "orders_2018_Q1.csv",
        "orders/january.csv",
        "orders/year=2018/part-0.csv",
        "export/shop/orders.csv",
        "order_items/orders.csv",
    ],
)
def test_a_name_matches_its_table(tmp_path, name):
    report = Scratch(tmp_path).load({name: HEADER + A})
    assert [(file.table, file.file) for file in report.delivery.files] == [("orders", name)]
    assert report.notes == ()


@pytest.mark.parametrize(
    "name",
    [
        "orders_backup.csv",
        "orders - Copy.csv",
        "orders_v2.csv",
        "orders_1_old.csv",
        "orders.csv.bak",
        "orders.7z",
        "reorders.csv",
        "orders/orders_backup.csv",
        "orders/README.txt",
        "budget.xlsx",
    ],
)
def test_another_file_is_named_and_not_loaded(tmp_path, name):
    report = Scratch(tmp_path).load({name: HEADER + A} | ITEMS)
    assert [file.table for file in report.delivery.files] == ["order_items"]
    assert [note.split(" was not loaded")[0] for note in report.notes] == [name]


def test_hidden_system_and_yaml_files_need_no_note(tmp_path):
    names = [".DS_Store", ".git/orders.csv", "~$orders.xlsx", "__MACOSX/orders.csv", "a/_seeds.yml"]
    assert Scratch(tmp_path).load(dict.fromkeys(names, "x") | ITEMS).notes == ()


def test_parts_arrive_in_the_order_of_their_numbers(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load({"orders_10.csv": HEADER + C, "orders_2.csv": HEADER + A + B})
    assert scratch.rows("_row_id, _file, _line") == [
        (10**10 + 1, "orders_2.csv", 2),
        (10**10 + 2, "orders_2.csv", 3),
        (10**10 + 3, "orders_10.csv", 2),
    ]


def test_the_same_content_twice_is_loaded_once(tmp_path):
    scratch = Scratch(tmp_path)
    text = (HEADER + A).encode()
    report = scratch.load({"orders.csv": text, "orders.csv.gz": gzip.compress(text)})
    assert scratch.rows("id") == ["A"]
    assert report.notes == ("orders.csv.gz was skipped: it is a copy of orders.csv.",)


@pytest.mark.parametrize(
    "rival", ["orders.tsv", "shop_orders_dataset.csv", "old/orders_1.csv", "orders/a.csv"]
)
def test_rival_versions_of_a_table_are_refused(tmp_path, rival):
    message = Scratch(tmp_path).refusal({"orders.csv": HEADER + A, rival: HEADER + B})
    assert rival in message and "`file`" in message


def test_a_numbers_document_named_after_a_table_is_refused(tmp_path):
    assert "Orders.numbers: this format" in Scratch(tmp_path).refusal(
        {"Orders.numbers": "PK"} | ITEMS
    )


def test_a_folder_without_a_match_is_refused(tmp_path):
    message = Scratch(tmp_path).refusal({"sales.csv": HEADER})
    assert "sales.csv" in message and "orders, order_items, events" in message
    with pytest.raises(Refusal, match="not a folder"):
        Scratch(tmp_path).zone.load(tmp_path / "nowhere", NOW)


def test_a_warehouse_inside_the_folder_and_a_link_back_are_not_data(tmp_path):
    scratch = Scratch(tmp_path)
    (tmp_path / "orders.csv").write_text(HEADER + A)
    (tmp_path / "loop").symlink_to(tmp_path)
    scratch.zone.load(tmp_path, NOW)
    report = scratch.zone.load(tmp_path, NOW)
    assert (report.unchanged, report.notes) == (("orders",), ())


def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "orders.csv")
    with pytest.raises(Refusal, match="not a regular file"):
        Scratch(tmp_path).zone.load(tmp_path, NOW)


def test_settings_describe_another_export(tmp_path):
    settings = """
        orders:
          file: [vendas*.csv, "o[1].csv"]
          encoding: cp1252
          separator: "^"
          columns: {amount: Valor Líquido}
          values:
            city: {No: Natal, 007: São Paulo, null: ~}
            amount: {n/a: ""}
    """
    header = "id^city^valor líquido^amount^sold_at\n"
    scratch = Scratch(tmp_path)
    report = scratch.load(
        {
            "vouch.yml": settings,
            "o[1].csv": (header + "A^No^1^9^\n").encode("cp1252"),
            "vendas 1.csv": (header + "B^007^n/a^9^\nC^null^2^9^\nD^Belém^3^9^").encode("cp1252"),
            "orders.csv": "ignored",
        }
    )
    expected = [("Natal", "1"), ("São Paulo", None), (None, "2"), ("Belém", "3")]
    assert scratch.rows("city, amount") == expected
    assert "orders.csv was not loaded: vouch.yml names another `file`." in report.notes


def test_a_stated_encoding_may_have_a_byte_order_mark(tmp_path):
    scratch = Scratch(tmp_path)
    content = (HEADER + A).replace(",", "\t").encode("utf-16")
    scratch.load({"orders.txt": content, "vouch.yml": "orders: {encoding: utf-16, separator: tab}"})
    assert scratch.rows("id, amount") == [("A", "1200.50")]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("ordres: {}", "line 1: unknown key 'ordres'"),
        ("order_items:\n  decimals: ','", "line 2: unknown key 'decimals'"),
        ("order_items: {columns: {cost: x}}", "unknown key 'cost'"),
        ("order_items: {values: {cost: {}}}", "unknown key 'cost'"),
        ("order_items: {columns: {freight: shipping}}", "missing column shipping"),
        ("orders: {}\norders: {}", "line 2: 'orders' is given twice"),
        ("- orders", "`name: value` pairs"),
        ("orders: {file: [[a]]}", "one text value"),
        ("orders: {file: ../orders.csv}", "is not in the folder"),
        ("orders: {file: vouch.yml}", "must end in one of .csv"),
        ("orders: {encoding: zip}", "`encoding`"),
        ("orders: {separator: ab}", "`separator`"),
        ("orders: {decimal: comma}", "`decimal`"),
        ("orders: {date_format: '%Y-%d-%m'}", "`date_format`"),
        ("orders: {date_format: do it my way}", "`date_format`"),
        ("orders: {timezone: ../Brasil}", "`timezone`"),
        ("orders: {date_format: %d}", "line 1: this is not YAML"),
        (b"\xff", "not YAML"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, settings, message):
    assert message in Scratch(tmp_path).refusal({"vouch.yml": settings} | ITEMS)


def test_misnamed_settings_are_not_ignored(tmp_path):
    assert "Rename it" in Scratch(tmp_path).refusal({"vouch.yaml": ""} | ITEMS)


@pytest.mark.parametrize("setting", ["", "encoding: cp1252"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_prevails(tmp_path, encoding, setting):
    scratch = Scratch(tmp_path)
    content = f"\ufeff{HEADER}A,São Paulo,1,".encode(encoding)
    scratch.load({"orders.csv": content, "vouch.yml": f"orders: {{{setting}}}"})
    assert scratch.rows("city") == ["São Paulo"]


@pytest.mark.parametrize(
    ("columns", "name"), [("{id: ref, city: Ref}", "ref"), ("{city: id}", "id")]
)
def test_one_field_may_feed_two_columns(tmp_path, columns, name):
    scratch = Scratch(tmp_path)
    settings = f"orders: {{columns: {columns}}}"
    scratch.load({"orders.csv": f"{name},amount,sold_at\nA,1,", "vouch.yml": settings})
    assert scratch.rows("id, city, _absent") == [("A", "A", None)]
