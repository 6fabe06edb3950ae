"""A zip archive is read as a folder."""

import gzip
import io
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from loader_kit import HEADER, A, B, Scratch
from test_workbooks import ORDERS, saved, xlsx

from vouch.loading.readers import limits


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_an_archive_may_hold_every_format(tmp_path):
    scratch = Scratch(tmp_path)
    items = pa.table({"id": ["A"], "price": [2.5]})
    files = {
        "May/orders_1.xlsx": xlsx({"S": ORDERS}),
        "May/orders_2.csv.gz": gzip.compress((HEADER + B).encode()),
        "May\\order_items.parquet": saved(lambda stream: pq.write_table(items, stream)),
        "__MACOSX/May/._orders_1.xlsx": "x",
    }

    report = scratch.load({"export.zip": zipped(files)})

    assert scratch.rows("id, _file") == [
        ("A", "export.zip/May/orders_1.xlsx"),
        ("B", "export.zip/May/orders_2.csv.gz"),
    ]
    assert (scratch.rows("price", "order_items"), report.notes) == (["2.5"], ())


@pytest.mark.parametrize(
    ("first", "second", "settings"),
    [
        (("orders_1.zip", "orders_1.csv"), ("orders_2.zip", "orders_2.csv"), ""),
        (("orders_1.zip", "data.csv"), ("orders_2.zip", "data.csv"), ""),
        (("a.zip", "x.csv"), ("b.zip", "y.csv"), "orders: {file: [a.zip, y.csv]}"),
    ],
)
def test_parts_may_be_zipped_one_by_one(tmp_path, first, second, settings):
    scratch = Scratch(tmp_path)
    files = {
        name: zipped({inner: HEADER + row}) for (name, inner), row in [(first, A), (second, B)]
    }

    scratch.load(files | {"vouch.yml": settings})

    assert scratch.rows("id") == ["A", "B"]


def test_a_zipped_file_is_the_same_delivery(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": HEADER + A})

    assert scratch.load({"all.zip": zipped({"orders.csv": HEADER + A})}).unchanged == ("orders",)


STORED = zipped({"orders.csv": HEADER + A}, zipfile.ZIP_STORED)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (STORED[:-30], "all.zip: the zip is truncated or damaged"),
        (STORED.replace(b"Rio", b"Rua"), "all.zip/orders.csv: the zip is truncated or damaged"),
        (zipped({"orders.csv": HEADER}, zipfile.ZIP_BZIP2), "not deflate"),
        (zipped({"orders.csv": HEADER, "vouch.yml": ""}), "Put them beside it"),
        (zipped({"orders.zip": STORED}), "cannot be read here"),
        (zipped({"orders.csv": "x" * 1001}), "unpacked, it is larger than the limit"),
    ],
    ids=["cut", "changed", "bzip2", "settings", "nested", "large"],
)
def test_a_bad_archive_is_refused(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 1000)

    assert message in Scratch(tmp_path).refusal({"all.zip": content})
