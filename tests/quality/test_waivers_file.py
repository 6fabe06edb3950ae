"""The waivers file, as people save it."""

import pytest

from vouch.core.errors import Refusal
from vouch.quality import waivers

HEADER = ",".join(waivers.COLUMNS)
LINE = "swing,fct_orders,2017-02-01,1.00,finance,growth,2026-01-01,2026-12-31"
CLEAN = f"{HEADER}\n{LINE}\n"


def read(tmp_path, text):
    (tmp_path / "waivers.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return waivers.read(tmp_path / "waivers.csv")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",\n"),
        f"Waivers, as reviewed\n\n{HEADER.replace('_', ' ').title()}\n{LINE}",
        f"\n{HEADER.upper()}\n,,,,,,,\n{LINE}",
    ],
)
def test_it_reads_the_same(tmp_path, saved):
    assert read(tmp_path, saved) == [dict(zip(waivers.COLUMNS, LINE.split(","), strict=True))]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (CLEAN.replace("2026-12-31", "01/02/2027"), "line 2: expires_on"),
        (CLEAN.replace("growth", ""), "line 2: reason is empty"),
        (CLEAN.replace("growth", "a,b"), "line 2: there are 9 fields"),
        (LINE, "needs a header with the columns"),
        (CLEAN.replace("growth", "não").encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_fault_is_named(tmp_path, saved, message):
    with pytest.raises(Refusal, match=message):
        read(tmp_path, saved)


def test_a_column_that_a_person_added_is_kept(tmp_path):
    held = read(tmp_path, f"{HEADER},ticket\n{LINE},FIN-12\n")

    waivers.write(tmp_path / "waivers.csv", held + read(tmp_path, CLEAN))

    assert [waiver["ticket"] for waiver in waivers.read(tmp_path / "waivers.csv")] == ["FIN-12", ""]
