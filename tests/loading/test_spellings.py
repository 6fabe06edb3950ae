"""Numbers and dates: settled by the whole file, respelled exactly, never guessed."""

import pytest
from loader_kit import HEADER, Scratch

from vouch.loading.readers import files


def respelled(tmp_path, column, values, setting="", separator=";"):
    """What a column of the given values becomes."""
    table, header, line = {
        "price": ("order_items", "id;price", 'X;"{}"'),
        "day": ("events", "id;day", 'X;"{}"'),
        "seen_at": ("events", "id;day;seen_at", 'X;;"{}"'),
    }[column]
    text = "\n".join([header, *map(line.format, values)]).replace(";", separator)
    scratch = Scratch(tmp_path)
    scratch.load({f"{table}.csv": text, "vouch.yml": f"{table}: {{{setting}}}"})
    return scratch.rows(column, table)


# fmt: off
CASES = [
    ("price", "", {"1200.50": "1200.50", "45.005": "45.005", "2.6": "2.6", "12.0": "12.0"}),
    ("price", "", {"1.200,50": "1200.50", "1.200": "1200", "-0,005": "-0.005", "7": "7"}),
    ("price", "", {"1,200.50": "1200.50", "1,200": "1200", "1,234,567": "1234567"}),
    ("price", "", {"1 200,5": "1200.5", "1\u00a0200": "1200", "1\u202f200,5": "1200.5"}),
    ("price", "", {"1'200.5": "1200.5", "+5": "5", ".5": "0.5", "\u22123.5": "-3.5"}),
    ("price", "", {"1.2005e+03": "1200.5", "5E-7": "0.0000005", "1e2": "100"}),
    ("price", "", {"1,2005E3": "1200.5", "0," + "123456789" * 5: "0." + "123456789" * 5}),
    ("price", "", {"1.5": "1.5", "NaN": "NaN", "0x1F": "0x1F", "1e999": "1e999", "$1": "$1"}),
    ("price", "", {"1.5": "1.5", "1,23,4": "1,23,4", "1_0": "1_0", "\uff11": "\uff11"}),
    ("price", "", {"1.5": "1.5", "2.5": "2.5", "4,5": "4,5", "1.200": "1.200"}),
    ("price", "", {"1,5": "1.5", "2,5": "2.5", "4.5": "?4.5", "1.200": "1200"}),
    ("price", "decimal: ','", {"1.200": "1200", "1,200": "1.200", ".5": "?.5", "1.5e1": "?1.5e1"}),
    ("price", "decimal: '.'", {"1.200": "1.200", "1,200": "1200"}),
    ("day", "", {"03/09/2026": "2026-09-03", "14.09.2026": "2026-09-14"}),
    ("day", "", {"3/9/2026": "2026-03-09", "9-14-2026 4:30 PM": "2026-09-14"}),
    ("day", "", {"2026/9/3": "2026-09-03", "20260903": "2026-09-03", "3/3/2026": "2026-03-03"}),
    ("day", "", {"3 Sep 2026": "2026-09-03", "September 3, 2026": "2026-09-03"}),
    ("day", "", {"2018-03": "2018-03-01", "03/2018": "2018-03-01", "Mar 2018": "2018-03-01"}),
    ("day", "", {"2018-13": "2018-13", "45000": "45000", "30 Feb 2026": "30 Feb 2026"}),
    ("day", "timezone: Asia/Tokyo", {"2026-09-03T23:30:00-03:00": "2026-09-03"}),
    ("day", "", {"13/09/2026": "2026-09-13", "14/09/2026": "2026-09-14",
                 "09/15/2026": "09/15/2026", "03/09/2026": "2026-09-03"}),
    ("day", "", {"2026-09-01": "2026-09-01", "2026-09-02": "2026-09-02",
                 "03/09/2026": "03/09/2026"}),
    ("day", "date_format: '%m/%d/%Y %H:%M'", {"03/09/2026": "2026-03-09", "3/9/26": "2026-03-09"}),
    ("day", "date_format: DD/MM/YYYY", {"03/09/2026": "2026-09-03", "3-Sep-99": "1999-09-03"}),
    ("day", "date_format: DDMMYYYY", {"20122012": "2012-12-20", "2026-09-03": "2026-09-03"}),
    ("day", "date_format: YY-MM-DD", {"26-01-02": "2026-01-02", "3/9/2026": "3/9/2026"}),
    ("seen_at", "", {"2026-09-21T07:45:00Z": "2026-09-21 07:45:00",
                     "2026-09-21T01:45+02:00": "2026-09-20 23:45:00",
                     "2026-09-21 07:45:00.5-0330": "2026-09-21 11:15:00.500000",
                     "2026-09-21 07:45:00.000000000 UTC": "2026-09-21 07:45:00",
                     "9/21/2026 12:05 AM": "2026-09-21 00:05:00",
                     "9/21/2026, 12:05:01 pm": "2026-09-21 12:05:01"}),
    ("seen_at", "", {text: text for text in ["epoch", "2026-09", "2026-09-21T25:00", "1758440700",
                                             "2026-09-21 07:45 EST", "0001-01-01T00:00+01"]}),
    ("seen_at", "timezone: America/Sao_Paulo", {
        "2018-01-10 10:00:00": "2018-01-10 12:00:00",
        "2018-07-10 10:00:00": "2018-07-10 13:00:00",
        "2018-07-10T10:00:00Z": "2018-07-10 10:00:00",
        "2018-11-04": "2018-11-04 03:00:00",
        "2018-11-04T00:30:00": "?2018-11-04T00:30:00",
        "2018-02-17 23:30:00": "?2018-02-17 23:30:00"}),
]
# fmt: on


@pytest.mark.parametrize(("column", "setting", "expected"), CASES)
def test_a_column_is_respelled(tmp_path, column, setting, expected):
    assert respelled(tmp_path, column, expected, setting) == list(expected.values())


def test_commas_between_fields_settle_plain_decimals(tmp_path):
    values = ["45.005", "-23.551"]
    assert respelled(tmp_path, "price", values, separator=",") == values


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("order_items", "id;price\nA;7\nB;1.200", ["line 3", "'1.200' in price", "`decimal:"]),
        ("order_items", 'id,price\nA,"1,200"', ["line 2", "`decimal:"]),
        ("order_items", 'id,price\nA,45.005\nB,"4,5"', ["'45.005'"]),
        ("order_items", "id;price\nA;1.5\nB;2.5\nC;1,5\nD;2,5\nE;1.200", ["line 6"]),
        ("events", "id,day\nA,01/01/2026\nB,01/01/2026\nC,03/09/2026", ["line 4", "`date_format:"]),
        ("events", "id,day\nA,13/09/2026\nB,09/13/2026\nC,03/09/2026", ["line 4", "in day"]),
        ("events", "id,day\nA,26-01-02", ["`date_format:"]),
        ("events", "id,day,seen_at\nA,2026-09-14,03/09/2026", ["in seen_at"]),
        ("events", "id,day\nA,03/09/2026\nB,14/09/2026,slipped", ["line 2"]),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_setting(tmp_path, name, text, words):
    message = Scratch(tmp_path).refusal({f"{name}.csv": text})
    assert [word for word in [f"{name}.csv", "vouch.yml", *words] if word not in message] == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["1.200;8,25"], [("1200", "8.25")]),
        (["1.200;8.25", "4,5;1.50", "7;2.50"], [("1.200", "8.25"), ("4,5", "1.50"), ("7", "2.50")]),
        (["1,5;1.5", "2,5;2.5", "1.200;1.200"], [("1.5",) * 2, ("2.5",) * 2, ("1200", "1.200")]),
    ],
    ids=["by another column", "not by one bad value", "by its own values first"],
)
def test_a_column_is_settled(tmp_path, lines, expected):
    scratch = Scratch(tmp_path)
    scratch.load({"order_items.csv": "id;price;freight\n" + "\n".join(f"X;{x}" for x in lines)})
    assert scratch.rows("price, freight", "order_items") == expected


def test_the_last_row_settles_the_first(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_SIZE", 1000)
    days = respelled(tmp_path, "day", ["03/09/2026"] * 2000 + ["09/14/2026"])
    assert days == ["2026-03-09"] * 2000 + ["2026-09-14"]


def test_each_file_of_a_table_has_its_own_conventions(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load(
        {
            "orders_1.csv": HEADER.replace(",", ";") + "A;;1.200,5;13/01/2026",
            "orders_2.csv": HEADER + 'B,,"1,200.5",01/13/2026',
        }
    )
    assert scratch.rows("amount, sold_at") == [("1200.5", "2026-01-13 00:00:00")] * 2


def test_a_column_in_an_unknown_spelling_is_named(tmp_path):
    report = Scratch(tmp_path).load({"events.csv": "id,day\nA,46268\nB,46269\n"})
    assert report.notes == (
        "events.csv: 2 of 2 values of day are not in an accepted spelling of a date.",
    )
