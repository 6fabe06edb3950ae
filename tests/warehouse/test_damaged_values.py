"""Values that a spreadsheet or a wrong encoding has damaged, from the files to the marts."""

import csv

import pytest

from support import ROOT, build, one, query, read_rows

HUGE = "9" * 16
GARBLED = [
    "Renovação",
    "AÇÃO",
    "ÓTIMO",
    "Été",
    "it\u2019s",
    "Zürich",
    "Kraków",
    "Привет",
    "à vista",
]
LEGIBLE = [
    "SÃO PAULO",
    "“AMANHÃ”",
    "MAÇÃ®",
    "IRMÃ\u2019s",
    "Âmbito",
    "café…”",
    "Nº 1",
    "東京",
    *GARBLED,
]


def garble(text):
    return "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in text.encode())


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged")
    tables = {path.stem: read_rows(path) for path in ROOT.glob("seeds/demo/*/*.csv")}
    del tables["stripe_mrr"], tables["finance_ledger"]

    def add(table, *changes):
        tables[table] += [tables[table][0] | change for change in changes]

    won = {"stage": "Closed Won", "amount": "$1,200.00", "acv": "1", "sf_id": "S"}
    add(
        "opportunities",
        *(won | {"opportunity_id": f"G{n}", "type": garble(t)} for n, t in enumerate(GARBLED)),
        *(won | {"opportunity_id": f"L{n}", "type": t} for n, t in enumerate(LEGIBLE)),
        won | {"opportunity_id": "1.23457E+17"},
        won | {"opportunity_id": "1,23457E+17"},
        won | {"opportunity_id": "123e17"},
        won | {"opportunity_id": "sf", "sf_id": "1E+17"},
    )
    add(
        "atlasmart_sales",
        *({"event_id": f"X{n}", "order_id": f"X{n}", "amount_usd": HUGE} for n in (1, 2)),
        *({"event_id": f"X{n}", "order_id": f"X{n}", "quantity": "9" + "0" * 18} for n in (3, 4)),
        {"event_id": "X5", "order_id": "1.23457E+17"},
    )
    add(
        "order_items", *({"order_item_id": n, "price": HUGE, "freight_value": HUGE} for n in (8, 9))
    )
    add("order_payments", *({"payment_sequential": n, "payment_value": HUGE} for n in (8, 9)))
    # Sound money, which keeps the share at risk under the limit that would skip the marts.
    add("order_items", *({"order_item_id": n} for n in range(100, 300)))
    add("sellers", {"seller_id": "garbled", "seller_city": garble("São Paulo")})
    rates = ["83.3333", "83.3333", "83.33333333333333", "0.0004", HUGE, HUGE]
    tables["subscriptions"] = [
        {
            "subscription_id": n,
            "account_id": n,
            "start_date": "2018-01-01",
            "end_date": "",
            "mrr_amount": rate,
        }
        for n, rate in enumerate(rates)
    ]
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)

    build(folder / "warehouse", "--data", folder)
    return folder / "warehouse" / "work.duckdb"


def test_garbled_text_is_never_verified_and_real_text_is(work):
    flagged = query(
        work,
        "select opportunity_id, is_verified from marts.fct_closed_won where quality_issue_reason like '%GARBLED_TEXT%'",
    )

    assert sorted(flagged) == [(f"G{n}", False) for n in range(len(GARBLED))]
    assert query(work, "from marts.dim_sellers where seller_id = 'garbled'") == []


def test_an_id_in_scientific_notation_is_never_verified(work):
    cause = "like '%ID_IN_SCIENTIFIC_NOTATION%'"

    set_aside = query(work, f"select source_table from quarantine.records where reason {cause}")
    flagged = query(
        work,
        f"select opportunity_id, is_verified from marts.fct_closed_won where quality_issue_reason {cause}",
    )

    assert sorted(set_aside) == [("atlasmart_sales",), ("opportunities",), ("opportunities",)]
    assert flagged == [("sf", False)]


def test_numbers_that_would_overflow_a_mart_are_quarantined(work):
    events = query(
        work, "select raw_payload[:2] from quarantine.records where raw_payload like 'X%'"
    )

    assert sorted(events) == [(f"X{n}",) for n in range(1, 6)]


def test_a_monthly_rate_gives_arr_to_the_cent(work):
    arr = one(work, "select max(new_arr), max_by(ending_arr, month) from marts.fct_arr_waterfall")
    ledger = one(
        work,
        "select quarantined_rows, received_amount - accepted_amount from quality.ledger where source_table = 'subscriptions'",
    )

    assert (arr, ledger) == (("3000.00", "3000.00"), ("2", "0.00"))
