"""`vouch diff OLD NEW`, with no project."""

import gzip
import json
import zipfile

import openpyxl
import pytest

from support import query, read_rows, vouch
from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.engines.duckdb import connect
from vouch.workflows.diff import Options, diff_pair
from vouch.workflows.operands import Reading

PLAIN = 'id,name,price,price %,day\n1,São,1.50,10,2026-01-02\n2,"a,b",20,,2026-01-03\n'
OBJECTS = [
    {"id": 1, "name": "São", "price": 1.5, "price %": 10, "day": "2026-01-02"},
    {"day": "2026-01-03", "id": 2, "name": "a,b", "price": 20},
]
SAVED_OTHERWISE = {
    "excel.csv": "\ufeffOrders;;;;\r\n;;;;\r\nid;name;price;price %;day\r\n2;a,b;20;;2026-01-03\r\n1;São;1,5;10;2026-01-02\r\n".encode(),
    "unicode.txt": "DAY\tID\tName\tPrice\tPrice %\n2026-01-02 00:00:00\t1\tSão\t1.5\t10\n2026-01-03 00:00:00\t2\ta,b\t20.0\t\n".encode("utf-16"),
    "spaced.csv": PLAIN.replace(",", ", ").replace("a, b", "a,b").encode(),
    "trailing.csv": PLAIN.replace("\n", ",\n").encode(),
    "packed.csv.gz": gzip.compress(PLAIN.encode()),
    "array.json": json.dumps(OBJECTS).encode(),
    "lines.jsonl": "\n".join(map(json.dumps, OBJECTS)).encode(),
}  # fmt: skip


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text(PLAIN)
    return tmp_path


def diff(old, new, key=("id",), **reading):
    return diff_pair(Location(), old, new, Reading(**reading), Options(key=key)).relations[0]


def changes(old, new, folder):
    for name, text in (("a.csv", old), ("b.csv", new)):
        (folder / name).write_text(f"id,value\n{text}\n")
    found = diff("a.csv", "b.csv")
    return [(value.old, value.new) for example in found.examples for value in example.values]


@pytest.mark.parametrize("name", SAVED_OTHERWISE)
def test_the_same_rows_saved_otherwise_do_not_differ(folder, name):
    (folder / name).write_bytes(SAVED_OTHERWISE[name])

    found = diff("old.csv", name)

    assert (found.is_same, found.new_rows) == (True, 2)


def test_nor_do_they_in_a_workbook_a_zip_parquet_or_a_database(folder):
    rows = [list(OBJECTS[0]), *([row.get(name) for name in OBJECTS[0]] for row in OBJECTS)]
    book = openpyxl.Workbook()
    for row in [["Orders"], *rows]:
        book.active.append(row)
    book.save("book.xlsx")
    with zipfile.ZipFile("export.zip", "w") as archive:
        archive.writestr("orders.csv", PLAIN)
    (folder / "id=9").mkdir()
    with connect(folder / "shop.duckdb") as connection:
        connection.execute(
            "create table orders as from 'old.csv'; copy orders to 'id=9/o[1].parquet'"
        )

    for name in ("book.xlsx", "export.zip", "id=9/o[1].parquet", "shop.duckdb:orders"):
        assert diff("old.csv", name).is_same, name
    assert diff("orders", "old.csv", database="shop.duckdb").is_same


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("007", "7"),
        ("a", "a "),
        ("NULL", "null"),
        ("0.10000000000000001", "0.10000000000000002"),
        ("12345678901234567890123456789012345678901", "12345678901234567890123456789012345678902"),
        ("2026-01-02 10:00:00.0000001", "2026-01-02 10:00:00.0000002"),
    ],
)
def test_reading_a_value_hides_no_difference(folder, old, new):
    assert changes(f"1,{old}", f"1,{new}", folder) == [(old, new)]


def test_one_word_among_numbers_changes_one_row(folder):
    assert changes("1,1.5\n2,1.25", "1,1.5\n2,n/a", folder) == [("1.25", "n/a")]
    assert changes("1,\n2,", "1,\n2,5", folder) == [(None, "5")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"id,name\n1,a\n2,b,c\n", "new.csv, line 3: .* too many fields"),
        (b'id,name\n1,"a\n2,b\n', "new.csv, line 2: .* stray quote"),
        (b"id,name\n1,S\xe3o\n", "line 2: the text is not utf-8. Give --encoding"),
        (b"id,id\n1,2\n", "repeats the column 'id'"),
        (b"", "the file is empty"),
        (b"code,name\n1,a\n", "--key names id, which is not a column of the new version"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(folder, content, message):
    (folder / "new.csv").write_bytes(content)

    with pytest.raises(Refusal, match=message):
        diff("old.csv", "new.csv")


def test_the_command_shows_the_changes_and_writes_every_row(folder):
    (folder / "new.csv").write_text("id,name,price\n1,=1+1,1.505\n3,c,-1\n3,c,-1\n")
    arguments = ["diff", "old.csv", "new.csv", "--key", "id", "--tolerance", "0.01"]

    shown = vouch(*arguments, "--output", "rows.csv")
    done = vouch(*arguments, "--output", "rows.parquet", "--json", "--exit-code")

    assert (shown.returncode, done.returncode) == (0, 1)
    assert "2 added, 1 removed, 1 changed" in shown.stdout
    assert "The key repeats in 0 old and 2 new rows." in shown.stdout
    assert "The column day (time) is gone." in shown.stdout
    (found,) = json.loads(done.stdout)["relations"]
    assert [found[name] for name in ("added", "removed", "changed", "columns")] == [
        2,
        1,
        1,
        {"name": 1},
    ]
    assert [
        (row["change"], row["key_id"], row["new_name"]) for row in read_rows(folder / "rows.csv")
    ] == [
        ("added", "3", "c"),
        ("added", "3", "c"),
        ("changed", "1", "'=1+1"),
        ("removed", "2", ""),
    ]
    assert query(None, "select new_name from 'rows.parquet' where key_id = 1") == [("=1+1",)]


def test_the_output_never_replaces_an_input(folder):
    done = vouch("diff", "old.csv", "old.csv", "--output", folder / "old.csv")

    assert (done.returncode, (folder / "old.csv").read_text()) == (2, PLAIN)


def test_relations_on_a_server_need_no_project_and_its_password_is_never_shown(folder, postgres):
    database = postgres.database()
    database.query("""
        create table "Old" as select 1 as id, 1.5 as price, 'São' as name;
        create view newer as select 1 as id, 2.5 as price, 'São' as name
    """)
    server = database.server
    url = f"postgresql://{server.user}:{server.password}@/{server.database}?host={server.host}&port={server.port}"

    done = vouch(
        "diff", '"Old"', "public.newer", "--key=id", "--database", url, "--output=rows.csv"
    )
    assert "0 added, 0 removed, 1 changed" in done.stdout, done.stderr
    assert read_rows(folder / "rows.csv")[0]["new_price"] == "2.5"
    assert [c.name for c in diff("old.csv", "newer", database=url).columns] == ["price"]
    for wrong in (url.replace("@", "x@"), url.replace("@", "%zz@"), url.replace(":pw", ":a@pw")):
        with pytest.raises(Refusal) as refused:
            diff("newer", "newer", database=wrong)
        assert server.password not in str(refused.value)
