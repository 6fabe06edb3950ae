"""AtlasMart: quarantine, repair and replay."""

import pytest

from consumers import run_results, write
from support import build, dbt, demo_delivery, one, query, read_rows, write_rows
from vouch.engines.duckdb import connect

DETECTORS = {
    "event_id_unique": ("first_of", {"columns": ["event_id"], "order_by": "_row_id"}, 1),
    "declared_grain_unique": (
        "first_of",
        {"columns": ["order_id", "line_id"], "order_by": "_row_id"},
        2,
    ),
    "accepted_channel_values": (
        "in_set",
        {"column_name": "channel", "values": ["web", "mobile", "store"]},
        1,
    ),
    "business_measure_ranges": (
        "holds",
        {"expression": "quantity > 0 and least(amount_usd, cost_usd) >= 0"},
        1,
    ),
    "customer_relationship": (
        "references",
        {
            "column_name": "customer_id",
            "to": "ref('dim_atlasmart_customers')",
            "field": "customer_id",
            "as_of": "event_at",
            "valid_from": "valid_from",
        },
        1,
    ),
    "freshness_under_60m": ("fresh", {"column_name": "event_at", "within_minutes": 60}, 70),
}
CONTROLS = (
    "select count(*), count(distinct order_id), sum(quantity), sum(amount_usd), sum(cost_usd), "
    "sum(gross_profit_usd) from marts.fct_atlasmart_sales"
)


@pytest.fixture
def demo(demo_project):
    return demo_project / "demo.duckdb"


def test_ten_rows_are_certified_and_dbt_shows_it(demo, demo_project):
    assert one(demo, CONTROLS) == ("10", "8", "12", "820.00", "495.00", "325.00")
    assert (
        "received_rows 13, quarantined_rows 3, superseded_rows 0, line_count 10, order_count 8, "
        "units 12, revenue_usd 820.00, cost_usd 495.00, gross_profit_usd 325.00"
    ) in (demo_project / "output.txt").read_text()


def test_three_rows_are_quarantined_with_their_text(demo):
    records = query(
        demo,
        "select source_line, split_part(raw_payload, ',', 1), reason from quarantine.records "
        "where source_table = 'atlasmart_sales' order by 1",
    )

    assert records == [
        (12, "SALE-O1008-1", "DUPLICATE_EVENT+GRAIN_CONFLICT"),
        (13, "SALE-CONFLICT-O1003-2", "GRAIN_CONFLICT"),
        (14, "SALE-BAD-1", "INVALID_CHANNEL+INVALID_RANGE+ORPHAN_CUSTOMER"),
    ]


def test_each_failure_is_recorded_and_the_build_goes_on(demo):
    recorded = query(demo, "select check_name, status, tier, observed from quality.results")

    assert {(name, "fail", "go", d[2]) for name, d in DETECTORS.items()} <= set(recorded)


def test_each_detector_blocks_as_a_test_on_the_raw_batch(project):
    tests = [
        {f"vouch.{kind}": {"name": f"batch_{name}", "arguments": arguments}}
        for name, (kind, arguments, _) in DETECTORS.items()
    ]
    write(
        project,
        {
            "models/batch.sql": "select * from {{ ref('stg_atlasmart__sales') }}",
            "models/batch.yml": {"models": [{"name": "batch", "data_tests": tests}]},
        },
    )

    assert dbt(project, "build", "--select", "batch").returncode == 1
    blocked = "select check_name[7:], observed from quality.results where relation = 'batch' and tier = 'stop' and status = 'fail'"
    assert dict(query(project / "demo.duckdb", blocked)) == {n: d[2] for n, d in DETECTORS.items()}


def test_a_swapped_row_is_caught_although_count_and_total_match(project):
    with connect(project / "demo.duckdb") as connection:
        connection.execute(
            "update marts.fct_atlasmart_sales set event_id = 'SALE-O2000-1', order_id = 'O2000' "
            "where event_id = 'SALE-O1005-1' and amount_usd = 100"
        )

    dbt(project, "test", "--select", "fct_atlasmart_sales")

    results = run_results(project)
    assert one(project / "demo.duckdb", CONTROLS) == ("10", "8", "12", "820.00", "495.00", "325.00")
    assert results["fct_atlasmart_sales_conserves_raw"]["status"] == "pass"
    assert results["fct_atlasmart_sales_are_the_accepted_rows"]["failures"] == 2


def test_a_sale_has_the_customers_version_at_its_time(demo):
    types = query(
        demo,
        "select distinct order_id, customer_type from marts.fct_atlasmart_sales as sales "
        "join marts.dim_atlasmart_customers using (customer_version_sk) "
        "where sales.customer_id = 'C001' order by 1",
    )

    assert types == [("O1001", "individual"), ("O1003", "business")]


def test_bad_customers_are_named_with_their_reasons_and_cleaned(demo):
    found = query(
        demo,
        "select finding_key, observed from quarantine.findings "
        "where check_name = 'atlasmart_customers_are_valid' order by 1",
    )
    clean = query(
        demo, "select columns('^(c|e)') from marts.dim_atlasmart_customers_clean order by 1"
    )

    assert found == [
        ("C003", "missing_email"),
        ("C004", "invalid_customer_type"),
        ("C005", "duplicate_id"),
        ("C005", "duplicate_id"),
    ]
    assert clean == [
        ("C001", "c001@example.com", "business"),
        ("C002", "c002@example.com", "business"),
        ("C004", "c004@example.com", "unknown"),
        ("C005", "c005@example.org", "individual"),
    ]


def test_repairs_late_customers_and_corrections_resolve_the_quarantine(tmp_path):
    warehouse, first = tmp_path / "warehouse", demo_delivery("atlasmart", tmp_path / "first")
    good, *_, bad = sales = read_rows(first / "atlasmart_sales.csv")

    def sale(name, **changes):
        return good | {"event_id": name, "order_id": name, "amount_usd": "1"} | changes

    future = sale("future", event_at="2099-01-01T00:00:00Z")
    write_rows(first / "atlasmart_sales.csv", [*sales, future, sale("orphan", customer_id="C006")])
    build(warehouse, "--data", first)
    second = tmp_path / "second"
    write_rows(
        second / "atlasmart_sales.csv",
        [sale(bad["event_id"]), sale("late", event_at="2026-09-02T00:00:00Z")],
    )
    write_rows(
        second / "atlasmart_customers.csv",
        [read_rows(first / "atlasmart_customers.csv")[0] | {"customer_id": "C006"}],
    )
    write_rows(
        second / "atlasmart_corrections.csv",
        [{"event_id": "SALE-CONFLICT-O1003-2", "approved_by": "finance", "reason": "mis-scanned"}],
    )

    build(warehouse, "--data", second, as_of="2026-09-21T09:00:00Z")

    work = warehouse / "work.duckdb"
    # The correction replaces a 50 line by a 40 one, and three lines of 1 are added.
    assert one(work, CONTROLS)[::3] == ("13", "813.00")
    assert one(
        work, "select columns('_rows') from quality.ledger where source_table = 'atlasmart_sales'"
    ) == ("17", "13", "3", "1")
    story = "select split_part(raw_payload, ',', 1), resolution from quarantine.{} order by 1"
    assert query(work, story.format("records")) == [
        ("SALE-BAD-1", "Repaired by a later row"),
        ("SALE-O1008-1", None),
        ("future", None),
    ]
    assert query(work, story.format("released")) == [
        ("SALE-CONFLICT-O1003-2", "Correction approved by finance"),
        ("orphan", "Customer arrived in delivery 2"),
    ]

    facts = "select * exclude (_dbt_updated_at) from marts.fct_atlasmart_sales order by all"
    before = query(work, facts)
    for derived in (work, warehouse / "published.duckdb"):
        derived.unlink()
    build(warehouse, "--data", first, as_of="2026-09-21T10:00:00Z")
    assert query(warehouse / "published.duckdb", facts) == before
