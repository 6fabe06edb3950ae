"""Money as people write it, and never in another currency than the column's."""

import pytest
from loader_kit import Scratch

from vouch.loading.catalog import Column, Table


def sales(tmp_path, currency):
    return Scratch(
        tmp_path, [Table("shop", "sales", (Column("paid", "number", currency=currency),))]
    )


def lines(values):
    return "paid\n" + "".join(f'"{value}"\n' for value in values)


def unread(*values):
    return {value: value for value in values}


# fmt: off
CASES = [
    ("USD", "", {"$1,200.00": "1200.00", "US$ 5": "5", "7.50 USD": "7.50", "$ -": "0"}),
    ("USD", "", dict.fromkeys(["(45.00)", "($45.00)", "$ (45.00)", "-$45.00", "$-45.00", "45.00-"], "-45.00")),
    ("USD", "", {"1.5": "1.5"} | unread("R$ 5", "€5", "5 EUR", "C$5", "1$5", "$$5", "(-5)", "$", "-", "5%")),
    ("USD", "", {"1200.5000000000001": "1200.50", "19.899999999999999": "19.90",
                 "0.0999999999999091": "0.10", "-5.551115123125783e-17": "0.00"}),
    ("USD", "", unread("45.005", "45.00001", "83.33333333333333", "1200.50000000100000001")),
    ("BRL", "", {"R$ 1.200,50": "1200.50", "R$\u00a01.200": "1200", "-R$ 0,50": "-0.50", "$5": "$5"}),
    ("unknown", "", {"1.200,50 €": "1200.50", "EUR 3": "3", "4": "4"}),
    ("unknown", "", {"$1,200.00": "1200.00", "3": "3", "4": "4"}),
    ("unknown", "", unread("$5", "€5", "$6", "7")),
    ("unknown", "", unread("€5", "6", "7")),
    ("unknown", "currency: CAD", {"$5": "5", "C$6": "6", "US$7": "US$7"}),
    (None, "", unread("$5", "(5)")),
]
# fmt: on


@pytest.mark.parametrize(("currency", "setting", "expected"), CASES)
def test_an_amount_is_respelled_or_left_for_dbt_to_flag(tmp_path, currency, setting, expected):
    scratch = sales(tmp_path, currency)

    scratch.load({"sales.csv": lines(expected), "vouch.yml": f"sales: {{{setting}}}"})

    assert scratch.rows("paid", "sales") == list(expected.values())


def test_a_typed_float_loses_its_noise_too(tmp_path):
    scratch = sales(tmp_path, "USD")

    scratch.load({"sales.json": '[{"paid": 0.30000000000000004}]'})

    assert scratch.rows("paid", "sales") == ["0.30"]


@pytest.mark.parametrize(
    ("currency", "note"),
    [("USD", "paid is in USD, so amounts in € are"), ("unknown", "State the `currency` of sales")],
)
def test_another_currency_is_named(tmp_path, currency, note):
    assert note in sales(tmp_path, currency).load({"sales.csv": lines(["$1", "€2"])}).notes[0]


@pytest.mark.parametrize(
    ("currency", "files", "message"),
    [
        ("BRL", {"sales.csv": lines(["R$ 1.200"])}, "'R$ 1.200' in paid is ambiguous"),
        ("USD", {"vouch.yml": "sales: {currency: EUR}"}, "paid is in USD"),
        (
            "unknown",
            {"sales_1.csv": lines(["£1"]), "sales_2.csv": lines(["€1"])},
            "sales_1.csv is in GBP and sales_2.csv is in EUR",
        ),
    ],
)
def test_a_doubt_about_money_is_refused(tmp_path, currency, files, message):
    assert message in sales(tmp_path, currency).refusal(files)
