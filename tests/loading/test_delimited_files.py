"""CSV as people save it, and as it gets damaged."""

import gzip
import json

import pytest
from loader_kit import HEADER, A, B, C, Scratch

from vouch.loading.readers import files, limits

CLEAN = HEADER + A + B + C
ROWS = [(*line.strip().split(","), None) for line in (A, B, C)]
COLUMNS = "id, city, amount, sold_at, _defect"


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


FORMS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": HEADER + A.replace("\n", "\r\n") + B.replace("\n", "\r") + C,
    "no last line end": CLEAN.rstrip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "all quoted": each_line(lambda line: '"' + line.replace(",", '","') + '"'),
    "spaces around values": CLEAN.replace(",", "\u00a0, "),
    "spaces around quotes": each_line(lambda line: ' "' + line.replace(",", '" , "') + '" '),
    "header as words": "ID, City ,AMOUNT,Sold At\n" + A + B + C,
    "header by alias": "id,town,amount,soldAt\n" + A + B + C,
    "header wrapped in its cell": 'id,city,amount,"sold\nat"\n' + A + B + C,
    "columns reversed": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "trailing separators": each_line(lambda line: line + ",,"),
    "title": 'Orders by "city, 2026,,,\nExported;2026-09-21\n\n' + CLEAN,
    "group names above the header": "Order,Order,Sale,Sale\n" + CLEAN,
    "empty rows": HEADER + "\n" + A + "  \n,,,\n" + B + '"","","",""\n' + C + ",,\n\n",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=list(FORMS))
def test_an_ordinary_form_gives_the_clean_rows(tmp_path, text):
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": text})
    assert scratch.rows(COLUMNS) == ROWS


@pytest.mark.parametrize(
    ("line", "defect", "city"),
    [
        ("X,Lima,1,2026-09-04,oops", "too many fields", "Lima"),
        ("X,Lima,1,200.50,", "too many fields", "Lima"),
        ("X,Lima", "too few fields", "Lima"),
        ("# exported by hand", "too few fields", None),
        ('X,"Lima,1,2026-09-04', "stray quote", '"Lima'),
        ('X,"Lima" centro,1,2026-09-04', "stray quote", '"Lima" centro'),
        ('"', "stray quote", None),
        ("Total,,1228.65,", "totals row", None),
        (',Grand total:,"-1,228.65",', "totals row", "Grand total:"),
        ("Total,Lima,1,2026-09-04", None, "Lima"),
        ('X,12" pipe,1,2026-09-04', None, '12" pipe'),
        ("#X,Lima,1,2026-09-04", None, "Lima"),
    ],
)
@pytest.mark.parametrize("neighbour", [B, B.replace("Natal", '"Natal"')], ids=["bare", "quoted"])
def test_an_odd_line_is_kept_and_spares_its_neighbours(tmp_path, line, defect, city, neighbour):
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": HEADER + A + line + "\n" + neighbour + C})
    assert scratch.rows("_record, _defect, city", where="_line = 3") == [(line, defect, city)]
    assert scratch.rows(COLUMNS, where="_line != 3") == ROWS


def test_two_stray_quotes_do_not_swallow_the_records_between_them(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": HEADER + A.replace("R", '"R') + B + C.replace("fe", 'fe"')})
    assert scratch.rows("id, _defect") == [("A", "stray quote"), ("B", None), ("C", None)]


def test_a_stray_quote_spares_a_following_record_of_several_lines(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": HEADER + A.replace("R", '"R') + B.replace("Natal", '"\nNatal"')})
    assert scratch.rows("id, city, _defect") == [("A", '"Rio', "stray quote"), ("B", "Natal", None)]


@pytest.mark.parametrize("block_size", [1, 30, 2**20])
def test_quoted_line_breaks_keep_their_text_and_the_line_numbers(tmp_path, monkeypatch, block_size):
    monkeypatch.setattr(files, "BLOCK_SIZE", block_size)
    city = f'say "hi",\r\n\n{B}{HEADER}end'
    record = 'X,"' + city.replace('"', '""') + '",1,2026-09-04'
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": HEADER + record + "\r\n" + C})
    assert scratch.rows("_line, city, _record") == [(2, city, record), (7, "Recife", C.strip())]


def test_text_stays_text(tmp_path):
    texts = ["NA", "null", "007", "1e5", "'); drop table x; --", "{{ 1 / 0 }}", "a\0b"]
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": HEADER + "".join(f"X,{text},,\n" for text in texts)})
    assert scratch.rows("city, amount") == [(text, None) for text in texts]


def test_accents_are_composed(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": HEADER + "X,Sa\u0303o,,\n"})
    assert scratch.rows("city, _record") == [("S\u00e3o", "X,Sa\u0303o,,")]


def test_extra_and_absent_columns_are_recorded(tmp_path):
    scratch = Scratch(tmp_path)
    report = scratch.load({"order_items.csv": 'id,"it\'s ""new""",price,\nA,a\\"b,1,x\nB,,2,\n'})
    [(extra, absent), second] = scratch.rows("_extra, _absent", "order_items")
    assert (json.loads(extra), absent) == ({'it\'s "new"': 'a\\"b', "column 4": "x"}, "freight")
    assert second == (None, "freight")
    assert "undeclared columns" in report.notes[0]


def test_a_header_alone_is_a_table_without_rows(tmp_path):
    scratch = Scratch(tmp_path)
    scratch.load({"orders.csv": CLEAN})
    assert scratch.load({"orders.csv": HEADER}).delivery.files[0].rows == 0
    assert scratch.rows("id", where="_is_current") == []


REFUSED = {
    "no bytes": (b"", "orders.csv: the file is empty"),
    "only a mark and spaces": ("\ufeff \n\n", "orders.csv: the file is empty"),
    "missing column": ("Title\nid,city,sold_at\n", "orders.csv, line 2: missing column amount."),
    "no header": (A + B, "no header names the columns id, city, amount, sold_at"),
    "column twice": (HEADER.strip() + ",Amount\n", "repeats the column 'Amount'"),
    "column and its alias": (HEADER.strip() + ",town\n", "repeats the column 'town'"),
    "header twice": (CLEAN + CLEAN, "line 5: the header is repeated"),
    "other header": (CLEAN + "\ufeffSold At,ID,City,Amount\n", "line 5: the header is repeated"),
    "record above the header": (A + HEADER + B, "line 1: a record lies above the header"),
    "latin-1": ((CLEAN + "D,São,,\n").encode("latin-1"), "line 5: the text is not utf-8"),
    "utf-16 without a mark": (CLEAN.encode("utf-16-le"), "vouch.yml"),
    "long line": (CLEAN + "x" * (limits.RECORD_BYTES + 1), "line 5: the record is longer"),
    "too many columns": (HEADER.strip() + "," * limits.COLUMNS, "limit of 2000 columns"),
}


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=list(REFUSED))
def test_a_bad_file_refuses_the_whole_delivery(tmp_path, content, message):
    files = {"orders.csv": content, "order_items.csv": "id,price\nA,1\n"}
    assert message in Scratch(tmp_path).refusal(files)


@pytest.mark.parametrize("keep", [5, 40, -8, -1])
def test_a_truncated_gzip_is_refused(tmp_path, keep):
    content = gzip.compress(CLEAN.encode())[:keep]
    assert "truncated" in Scratch(tmp_path).refusal({"orders.csv.gz": content})


def test_the_size_limit_counts_decompressed_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    content = gzip.compress((HEADER + A * 100).encode())
    assert "more than the limit" in Scratch(tmp_path).refusal({"orders.csv.gz": content})
