"""The report in a real browser, on the demo and on a stopped build."""

import shutil

import pytest

from support import build, read_rows, vouch, write_rows
from vouch.workflows.report import report_page

MARKUP = "</td><script>document.title='x'</script><img src=//127.0.0.1:9/x>{{ 7 * 7 }}\"'"
WIDE, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 740}


@pytest.fixture(scope="module")
def demo(demo_project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "proofs.json").write_text(
        '{"fct_orders fct_orders_grain": ["proved", "fan_out in fct_orders"]}'
    )
    (folder / "report.html").write_text(
        report_page(demo_project / "demo.duckdb", folder / "proofs.json", is_published=True)
    )
    return folder / "report.html"


@pytest.fixture(scope="module")
def stopped(published_olist, tmp_path_factory):
    folder = shutil.copytree(published_olist, tmp_path_factory.mktemp("stopped") / "olist")
    items = read_rows(folder / "data" / "order_items.csv")
    items[-20] |= {"order_id": MARKUP, "price": "-5.00"}
    items[-21] |= {"order_id": "", "product_id": "quarantined-secret"}
    write_rows(folder / "data" / "order_items.csv", items)
    build(folder / "warehouse", "--data", folder / "data", as_of="2026-09-21T20:00:00Z", exits=1)
    return folder / "warehouse" / "report.html"


@pytest.mark.parametrize("size", [WIDE, PHONE], ids=["wide", "phone"])
@pytest.mark.parametrize("report", ["demo", "stopped"])
def test_the_first_screen_has_the_verdict_the_money_and_both_clocks(visit, request, report, size):
    page = visit(request.getfixturevalue(report), size)

    for part in ("#verdict", "#totals", "#clocks"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= size["height"], part
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_the_demo_passed(visit, demo):
    page = visit(demo)

    assert "Yes. This build passed the gate and is published." in page.inner_text("#verdict")
    assert [text.split("\n")[0] for text in page.locator("#totals dd").all_inner_texts()] == [
        "137,287.40",
        "136,389.30",
        "898.10",
    ]
    assert page.locator("#chart-2 .wide svg .total rect").count() == 6
    assert "Proved" in page.locator("#check-rows tr", has_text="fct_orders_grain on").inner_text()


def test_a_month_is_read_by_pointing_or_by_keyboard(visit, demo):
    page = visit(demo)

    page.locator("#chart-1 .readable .wide .verified rect").nth(4).hover()
    december = page.inner_text("#chart-1 .readout")
    page.focus("#chart-1 .readable")
    page.keyboard.press("ArrowRight")

    assert december.startswith("December 2025: total ")
    assert all(part in december for part in ("% verified", "at risk", "MISSING_PRODUCT"))
    assert page.inner_text("#chart-1 .readout").startswith("January 2026")


def test_flagged_rows_can_be_searched_and_filtered_from_the_keyboard(visit, demo):
    page = visit(demo)
    shown = page.locator("#audit-rows tbody tr:visible")

    page.focus("#audit input")
    page.keyboard.type("DEMO-0570")
    assert shown.count() > 1
    for key in ("Tab", "Tab", *"INVALID_P"):
        page.keyboard.press(key)

    assert [row.split("\t")[:2] for row in shown.all_inner_texts()] == [
        ["demo-0570, 1", "INVALID_PRICE"]
    ]
    assert page.inner_text("#audit output").startswith("1 of ")


def test_a_stopped_build_says_why_and_what_analysts_see(visit, stopped):
    page = visit(stopped)

    verdict = page.inner_text("#verdict")
    assert "No. This build was stopped." in verdict
    assert "Analysts still see the build of 21 Sep 2026, 08:20 UTC" in verdict
    assert "negative price" in verdict
    assert page.locator("#clocks dd").all_inner_texts() == [
        "21 Sep 2026, 20:00 UTC",
        "21 Sep 2026, 20:00 UTC",
        "20 Sep 2026, 22:50 UTC",
    ]
    assert "Failed" in page.locator("#check-rows tbody tr").first.inner_text()
    assert page.locator("#chart-2").count() == 0


def test_data_is_text_and_quarantined_rows_are_only_counted(visit, stopped):
    page = visit(stopped)

    assert MARKUP in page.inner_text("#audit-rows")
    assert page.title() == "Trust report: stopped"
    assert "1 → 2" in page.inner_text("#quarantine")
    assert "quarantined-secret" not in stopped.read_text()


def test_vouch_report_writes_the_same_page(stopped):
    before = stopped.read_text()
    stopped.unlink()

    assert vouch("report", "--warehouse", stopped.parent).returncode == 0
    assert stopped.read_text() == before
