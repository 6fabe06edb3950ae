"""Deliveries that are kept beside the repository, with their known results."""

from decimal import Decimal

import pytest
from loader_kit import NOW, Scratch

from support import SHARED
from vouch.core.errors import Refusal
from vouch.loading.catalog import Column, Table

pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")

SALES = Table(
    "atlasmart",
    "atlasmart_sales",
    (
        *map(Column, ["event_id", "order_id", "line_id", "customer_id", "product_id", "channel"]),
        *(Column(name, "number") for name in ["quantity", "amount_usd", "cost_usd"]),
        Column("event_at", "timestamp"),
    ),
    appended=True,
)
CLEAN = [
    ("007", "2", "1200.50", "2026-09-03 10:00:00", None),
    ("007", "1", "19.90", "2026-09-03 10:00:00", None),
    ("NA", "1", "600.25", "2026-09-14 16:30:00", None),
]


@pytest.mark.parametrize(
    ("folder", "quantity", "amount", "defect"),
    [
        ("clean", "3", "45.00", None),
        ("brazilian_excel", "3", "45.00", None),
        ("title_and_blank_rows", "3", "45.00", None),
        ("reordered_with_extra_column", "3", "45.00", None),
        ("utc_offset", "3", "45.00", None),
        ("extra_field_in_last_row", "3", "45.00", "too many fields"),
        ("fractional_quantity", "2.6", "45.00", None),
        ("lost_precision", "3", "45.005", None),
    ],
)
def test_a_sample_loads(tmp_path, folder, quantity, amount, defect):
    scratch = Scratch(tmp_path, [SALES])
    scratch.zone.load(SHARED / "inputs" / folder, NOW)
    rows = scratch.rows("customer_id, quantity, amount_usd, event_at, _defect", SALES.name)
    assert rows == [*CLEAN, ("007", quantity, amount, "2026-09-21 07:45:00", defect)]


@pytest.mark.parametrize(
    ("folder", "message"),
    [
        ("ambiguous_dates", "event_at.*date_format"),
        ("missing_column", "atlasmart_sales.csv.*amount_usd"),
        ("empty_file", "is empty"),
    ],
)
def test_a_sample_is_refused(tmp_path, folder, message):
    with pytest.raises(Refusal, match=message):
        Scratch(tmp_path, [SALES]).zone.load(SHARED / "inputs" / folder, NOW)


def test_the_crm_export_gives_its_published_result(tmp_path):
    columns = (Column("stage"), Column("close_date", "date"), Column("amount", "number"))
    scratch = Scratch(tmp_path, [Table("crm", "opportunities", columns)])
    scratch.zone.load(SHARED / "data" / "maven_crm", NOW)
    won = scratch.rows("amount, close_date", "opportunities", "stage = 'Closed Won'")
    assert (len(won), sum(Decimal(amount) for amount, _ in won)) == (4238, 10_005_534)
    assert won[0] == ("1054", "2017-03-01")
