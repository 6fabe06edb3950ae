"""Several files of one table are its parts only if their keys say so."""

import pytest
from loader_kit import HEADER, A, B, C, Scratch

CHANGED = A.replace("Rio", "Natal")
MANY = [f"{number},Rio,1,\n" for number in range(60)]


@pytest.mark.parametrize(
    ("first", "second"),
    [(A + B, CHANGED + B + C), (A + B + C, A + B), (A + B + C, CHANGED), (A + B, CHANGED + C)],
)
@pytest.mark.parametrize(
    "names", [("orders_2026-09-20.csv", "orders_2026-09-21.csv"), ("orders/a.csv", "orders/b.csv")]
)
def test_versions_of_the_same_rows_are_refused(tmp_path, names, first, second):
    message = Scratch(tmp_path).refusal({names[0]: HEADER + first, names[1]: HEADER + second})

    assert all(part in message for part in (*names, "ambiguous", "`file`", "`mode: delta`"))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (A + B, B + C),
        (A + CHANGED, B),
        (A + ",Rio,1,\n", B + ",Natal,2,\n"),
        ("".join(MANY[:30]) + A, "".join(MANY[30:]) + CHANGED),
    ],
    ids=["a row twice", "a key twice in one part", "missing keys", "one key in many"],
)
def test_parts_with_a_stray_repeat_load(tmp_path, first, second):
    scratch = Scratch(tmp_path)

    scratch.load({"orders_1.csv": HEADER + first, "orders_2.csv": HEADER + second})

    assert len(scratch.rows("id")) == (first + second).count("\n")


def test_a_deltas_files_are_stored_in_the_order_of_their_names(tmp_path):
    rows = {"orders.csv": A, "orders-2.csv": CHANGED, "orders-3.csv": B, "orders-10.csv": CHANGED}
    files = {name: HEADER + row for name, row in rows.items()}

    report = Scratch(tmp_path).load(files | {"vouch.yml": "orders: {mode: delta}"})

    assert [f.file for f in report.delivery.files] == [
        "orders.csv",
        "orders-3.csv",
        "orders-10.csv",
    ]
