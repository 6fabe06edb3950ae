"""The public data sets give their known figures."""

import pytest

from support import ROOT, SHARED, build, needs_shared, one, query

pytestmark = needs_shared

OLIST_FIGURES = {
    "count(*), sum(price_brl), sum(freight_value_brl) from marts.fct_order_items": (
        "112650 13591643.70 2251909.54"
    ),
    "sum(price_brl) from marts.fct_order_items where is_verified": "13579709.61",
    "count(distinct order_id), count(*), sum(price_brl) from marts.fct_order_items "
    "where not is_verified and has_timestamp_violation": "92 127 11934.09",
    "count(*), count_if(has_no_items), count_if(has_no_payment), count_if(has_payment_difference), "
    "count_if(has_steps_out_of_order), count_if(has_no_delivery_date), "
    "count(distinct order_status) from marts.fct_orders": "99441 775 1 303 1382 2965 8",
    "count_if(is_late), count(is_late), count_if(is_repeat) "
    "from marts.fct_orders": "6535 96476 3345",
    "count(*), sum(payment_value_brl), count_if(is_zero_payment), count_if(has_no_installments), "
    "count_if(has_undefined_payment_type) from marts.fct_payments": "103886 16008872.12 9 2 3",
    "count(*), count_if(is_duplicate_review), "
    "count(distinct order_id) filter (has_several_reviews) from marts.fct_reviews": "99224 814 547",
    "count(*), count_if(order_count > 1) from marts.dim_customers": "96096 2997",
    "count(*), count_if(is_missing_category), count_if(is_missing_translation), "
    "count_if(is_missing_dimensions), count_if(has_zero_weight) from marts.dim_products": (
        "32951 610 13 2 4"
    ),
    "sum(net_sales_brl), count_if(is_overdue) from marts.fct_orders": "13494400.74 1729",
    "sum(net_sales_brl), sum(cancelled_revenue_brl) from marts.fct_revenue_monthly": (
        "13494400.74 97242.96"
    ),
    "count(*) from marts.dim_sellers": "3095",
    "count(*), count_if(has_several_states), sum(point_count), "
    "sum(point_count - valid_point_count) from marts.dim_geolocation": "19015 8 1000163 31",
    "count_if(customer_zip_prefix like '0%') from marts.fct_orders": "23995",
    "count(*) from quality.violations where check_name = 'customer_zip_located'": "278",
    "sum(received_rows), sum(quarantined_rows) from quality.ledger": "1550922 0",
    "status, observed from quality.results "
    "where check_name = 'assert_delivered_orders_have_delivery_date'": "waived 8.0",
}


@pytest.fixture(scope="module")
def olist_marts(tmp_path_factory):
    warehouse = tmp_path_factory.mktemp("olist")
    build(warehouse, "--data", SHARED / "data" / "olist")
    return warehouse / "published.duckdb"


@pytest.mark.parametrize(("sql", "figures"), OLIST_FIGURES.items(), ids=OLIST_FIGURES.values())
def test_olist(olist_marts, sql, figures):
    assert one(olist_marts, f"select {sql}") == tuple(figures.split())


ANSWERS = {
    "sum(revenue_brl), sum(verified_revenue_brl), sum(order_count) from {1_revenue_by_month}": "13591643.70 13579709.61 99441",
    "order_count from {1_revenue_by_month} where month = '2016-11-01'": "0",
    # The eighth month that swings is the last, whose end the data has not passed.
    "count(*) from {1_revenue_by_month} where abs(month_on_month_change) > 0.3 and order_count > 0": "7",
    "revenue_brl, month_on_month_change is null from {1_revenue_by_month} where month = '2018-10-01'": "0.00 True",
    "string_agg(amount_brl, ' '), last(running_total_brl) from {2_revenue_walks} where walk = 'to verified revenue'": "13591643.70 -11934.09 13579709.61",
    "string_agg(amount_brl, ' '), last(running_total_brl) from {2_revenue_walks} where walk = 'to payments'": "15843553.24 3071.17 162591.95 -200.78 -143.46 16008872.12",
    "count_if(abs(payment_difference_brl) > 0.01), count_if(abs(payment_difference_brl) > 1) from {3_payment_differences} where payment_status in ('overpaid', 'underpaid')": "303 249",
    "sum(paid_brl) from {3_payment_differences} where due_brl = 0": "162591.95",
    "line_count, at_risk_revenue_brl from {4_revenue_at_risk} where reason = 'Total'": "127 11934.09",
    "sum(revenue_brl) from {5_revenue_by_category}": "13591643.70",
    "count(*), sum(revenue_brl) from {5_revenue_by_seller}": "3095 13591643.70",
    "sum(payment_count), sum(paid_brl) from {5_payment_mix}": "103886 16008872.12",
    # The 92 unverified orders are 84 with a delivery date and 8 without.
    "string_agg(n, ' ') from (select sum(delivered_orders) + 84 as n from {6_delivery_by_state} group by seen_by)": "96476 96476 96476",
    "count(*), count_if(is_late) from marts.fct_deliveries": "96476 6535",
    "sum(new_customers), sum(repeat_orders) from {7_new_and_repeat_customers}": "96096 3345",
    "sum(active_customers) from {7_retention_by_cohort} where months_later = 0": "96096",
    "count(*) from {8_restated_months}": "0",
}


@pytest.mark.parametrize(("sql", "figures"), ANSWERS.items(), ids=ANSWERS.values())
def test_the_analyses_on_olist(olist_marts, sql, figures):
    analyses = {path.stem: f"({path.read_text()})" for path in ROOT.glob("analyses/*.sql")}

    assert " ".join(one(olist_marts, "select " + sql.format_map(analyses))) == figures


def test_the_report_on_olist_is_small(olist_marts):
    page = olist_marts.with_name("report.html").read_text()

    assert len(page.encode()) < 5_000_000
    assert all(figure in page for figure in ("13,591,643.70", "13,579,709.61", "11,934.09"))
    assert all(f">{count}</a>" in page for count in ("127 flagged rows", "303", "1,382"))
    assert ">Not reconciled</a>" in page


def test_ravenstack(tmp_path):
    results = build(tmp_path, "--data", SHARED / "data" / "ravenstack", exits=3)

    arr = "columns('_arr')::bigint from marts.fct_arr_waterfall"
    work = tmp_path / "work.duckdb"
    assert query(
        work, f"select {arr} where month in ('2023-01-01', '2023-12-01', '2024-12-01')"
    ) == [
        (0, 56_208, 0, 0, 0, 56_208),
        (12_179_376, 1_171_788, 2_010_924, 216_732, 0, 15_145_356),
        (101_529_888, 5_960_004, 16_381_212, 1_955_808, 0, 121_915_296),
    ]
    totals = query(work, f"select count(*), sum(columns(*)) from (select {arr})")[0]
    assert (totals[0], *totals[2:6]) == (24, 30_367_164, 98_059_692, 6_289_476, 222_084)
    assert results["arr_quarterly_swing"]["tier"] == "pause"
    assert results["arr_within_5_percent_of_stripe"]["status"] == "no_data"


def test_maven_crm(tmp_path):
    build(tmp_path, "--data", SHARED / "data" / "maven_crm", exits=3)

    won = one(
        tmp_path / "work.duckdb",
        "select count(*), sum(amount) from marts.fct_closed_won where is_verified",
    )
    assert won == ("4238", "10005534.00")
