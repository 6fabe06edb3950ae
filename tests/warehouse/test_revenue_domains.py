"""The ARR waterfall and the closed-won mart, on deliveries small enough to work out by hand."""

import pytest

from consumers import write
from support import build, query

SUBSCRIPTIONS = """subscription_id,account_id,start_date,end_date,mrr_amount
whole_year,steady,2026-01-31,9999-12-31,100
added,steady,2026-02-01,2026-04-30,50
left,returner,2026-01-10,2026-03-01,10
back,returner,2026-05-20,,20
never_at_month_end,visitor,2026-02-02,2026-02-28,999
unreadable_end,steady,2026-01-01,soon,999
"""
OPPORTUNITIES = """opportunity_id,stage,close_date,amount,source_system,sf_id
a,closed won,2026-03-01,100,Salesforce,
a,Closed Won,2026-03-01,777,Salesforce,1
b,Closed Won,2026-04-01,131,Manual,
c,Closed Won,2026-04-02,0,Manual,
d,Closed Lost,2026-04-02,500,Manual,
e,Signed,2026-04-02,500,Manual,
"""
STRIPE = "snapshot_date,mrr\n2026-01-31,115\n2026-02-28,170\n"


@pytest.fixture(scope="module")
def paused(tmp_path_factory):
    folder = tmp_path_factory.mktemp("revenue")
    files = {
        "subscriptions.csv": SUBSCRIPTIONS,
        "opportunities.csv": OPPORTUNITIES,
        "stripe_mrr.csv": STRIPE,
    }
    write(folder / "data", files)
    results = build(folder / "warehouse", "--data", folder / "data", as_of="2026-07-15", exits=3)
    return folder / "warehouse" / "work.duckdb", results


def findings(database, check):
    sql = f"select finding_key from quarantine.findings where check_name = '{check}' and status = 'fail'"
    return [key for (key,) in query(database, sql)]


def test_the_waterfall(paused):
    months = query(
        paused[0], "select month(month), (columns('_arr') / 12)::int from marts.fct_arr_waterfall"
    )

    # Month, then MRR: starting, new, expansion, contraction, churned, ending.
    assert months == [
        (1, 0, 110, 0, 0, 0, 110),
        (2, 110, 0, 50, 0, 0, 160),
        (3, 160, 0, 0, 0, 10, 150),
        (4, 150, 0, 0, 50, 0, 100),
        (5, 100, 20, 0, 0, 0, 120),
        (6, 120, 0, 0, 0, 0, 120),
        (7, 120, 0, 0, 0, 0, 120),
    ]


def test_only_the_figures_that_are_off_pause(paused):
    database, results = paused

    blocking = {name for name, r in results.items() if r["status"] == "fail" and r["tier"] != "go"}

    # ARR falls by exactly 20% in the second quarter, which is allowed. Most of the CRM's money is quarantined.
    assert blocking == {
        "arr_within_5_percent_of_stripe",
        "closed_won_monthly_swing",
        "stg_crm__opportunities_rules_steady",
    }
    assert results["arr_quarterly_swing"]["status"] == "pass"
    assert findings(database, "arr_within_5_percent_of_stripe") == ["2026-02-28"]
    assert findings(database, "closed_won_monthly_swing") == ["2026-04-01"]


def test_won_opportunities_are_flagged_and_absent_columns_are_no_data(paused):
    database, results = paused

    won = query(
        database,
        "select opportunity_id, amount::int, quality_issue_reason from marts.fct_closed_won order by 1",
    )

    assert won == [("a", 100, "MISSING_SF_ID"), ("b", 131, None), ("c", 0, "INVALID_AMOUNT")]
    assert (
        results["has_invalid_acv"]["status"] == results["has_invalid_term"]["status"] == "no_data"
    )
    assert results["has_unknown_stage"]["observed"] == 1


def test_a_domain_without_data_is_left_out(paused):
    marts = query(
        paused[0], "select table_name from information_schema.tables where table_schema = 'marts'"
    )

    assert sorted(marts) == [("fct_arr_waterfall",), ("fct_closed_won",)]
