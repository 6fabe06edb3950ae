"""What cannot be judged is not a pass, and the figures beside a verdict can be taken at face value."""

import pytest

from support import DEMO_TIME, build, demo_delivery, one, read_rows, vouch, write_rows


def test_a_respelled_stage_is_held_with_the_value_and_how_to_map_it(tmp_path):
    data = demo_delivery("crm", tmp_path / "data")
    build(tmp_path / "warehouse", "--data", data)
    file = data / "opportunities.csv"
    file.write_text(file.read_text().replace("Closed Won", "Closed - Won", 60))

    for name in ("warehouse", "new"):
        done = vouch("build", "--warehouse", tmp_path / name, "--data", data, "--as-of", DEMO_TIME)

        assert done.returncode == 3
        assert "`stage` is Closed - Won. Map the export's stages under `values`" in done.stdout


def test_a_check_that_could_judge_and_now_cannot_blocks_until_waived(tmp_path):
    warehouse, data = tmp_path / "warehouse", demo_delivery("subscriptions", tmp_path / "data")
    check = "arr_within_5_percent_of_stripe"
    assert build(warehouse, "--data", data)[check]["status"] == "pass"
    epochs = [row | {"snapshot_date": 1780000000} for row in read_rows(data / "stripe_mrr.csv")]
    write_rows(data / "stripe_mrr.csv", epochs)

    result = build(warehouse, "--data", data, exits=3)[check]

    assert (result["status"], result["tier"]) == ("fail", "pause")
    assert "no data to judge" in result["examples"][0]
    assert check in vouch("test", "--warehouse", warehouse, "--as-of", DEMO_TIME).stdout
    vouch("waive", "--all", "--by=a", "--reason=b", "--warehouse", warehouse)
    assert build(warehouse)[check]["status"] == "no_data"


def test_a_waiver_of_freshness_expires_even_if_it_names_no_day(tmp_path):
    warehouse, check = tmp_path / "warehouse", "raw_opportunities_fresh"
    build(warehouse, "--data", demo_delivery("crm", tmp_path / "data"))
    build(warehouse, as_of="2026-10-27T09:00:00Z", exits=1)
    vouch("waive", "--all", "--by=a", "--reason=b", "--warehouse", warehouse, "--as-of=2026-10-27")
    waivers = read_rows(warehouse / "waivers.csv")
    assert [w["expires_on"] for w in waivers if w["check_name"] == check] == ["2026-10-30"]
    write_rows(warehouse / "waivers.csv", [waiver | {"expires_on": ""} for waiver in waivers])

    assert build(warehouse, as_of="2026-10-30T09:00:00Z")[check]["status"] == "waived"
    assert build(warehouse, as_of="2026-10-31T09:00:00Z", exits=1)[check]["status"] == "fail"


def test_quarantined_unknown_and_negative_money_is_shown_and_counted(tmp_path):
    data = demo_delivery("olist", tmp_path / "data")
    items = read_rows(data / "order_items.csv")
    for line in items[:3]:
        line["order_item_id"] = ""
    for line in items[3:6]:
        line["price"] = "#VALUE!"
    items[6]["price"] = "-2000.00"
    write_rows(data / "order_items.csv", items)
    quarantined = 267.80 + sum(float(line["price"]) for line in items[:3])

    results = build(tmp_path / "warehouse", "--data", data, exits=1)

    page = " ".join((tmp_path / "warehouse/report.html").read_text().split())
    assert f"{quarantined:,.2f} in quarantine, and 4 rows of unknown amount" in page
    assert "<dt>At risk</dt><dd>2,898.10" in page
    assert "<small>97." in page
    assert results["revenue_at_risk_under_1_percent"]["observed"] == pytest.approx(0.028, abs=0.002)


def test_a_month_is_complete_when_the_data_has_passed_its_end(tmp_path):
    warehouse, data = tmp_path / "warehouse", demo_delivery("olist", tmp_path / "data")

    results = build(warehouse, "--data", data, as_of="2026-10-12T06:00:00Z")

    latest = "select month, is_complete, month_on_month_change from marts.fct_revenue_monthly order by 1 desc limit 1"
    assert one(warehouse / "published.duckdb", latest) == ("2026-09-01", "False", None)
    assert "days before the load" in results["fct_orders_time_moves_on"]["examples"][0]
    page = " ".join((warehouse / "report.html").read_text().split())
    assert "Data current until</dt><dd>12 Oct 2026" in page
    assert " Sep 2026" in page.partition("Newest event</dt><dd>")[2][:12]


def test_a_rebuild_lists_no_warning_that_was_published_before(olist):
    done = vouch("build", "--warehouse", olist / "warehouse", "--as-of", DEMO_TIME)

    assert not any(label in done.stdout for label in ("  warn ", "  new ", "  worse "))
    assert "are no worse than when last published" in done.stdout


@pytest.mark.parametrize("arguments", [[], ["--all", "a_check"], ["--all"]])
def test_waive_needs_something_to_waive(published_olist, arguments):
    where = ("--warehouse", published_olist / "warehouse")

    done = vouch("waive", *arguments, "--by=a", "--reason=b", *where)

    assert done.returncode == 2
    assert "block" in done.stderr
