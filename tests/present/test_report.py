"""What the report says about a build that passed, in a real browser."""

from dataclasses import replace
from decimal import Decimal

import pytest

from pages import cells, window
from support import query
from vouch.core.report import Setting
from vouch.present.report.page import render
from vouch.quality import flagged
from vouch.quality.report import read_report


def money(text):
    return Decimal(text.replace(",", ""))


@pytest.fixture
def show(visit, tmp_path):
    def open_report(report):
        (path := tmp_path / "report.html").write_text(render(report, [], Setting("work.duckdb")))
        return visit(path)

    return open_report


def test_the_first_screen_of_the_demo(visit, healthy):
    page = visit(healthy)

    assert "Yes. This build passed the gate and is published." in page.inner_text("#verdict")
    assert [text.split("\n")[0] for text in page.locator("#totals dd").all_inner_texts()] == [
        "137,287.40",
        "136,389.30",
        "898.10",
    ]
    assert page.locator(".caution").count() == 0


def test_a_check_shows_its_proof(visit, healthy):
    page = visit(healthy)

    page.fill("#checks input", "fct_orders_grain")

    assert cells(page, "#check-rows tbody tr")[0][-1] == "Proved\nfan_out in fct_orders"


def test_the_months_add_up_to_the_headline(visit, healthy):
    page = visit(healthy)
    page.click("#chart-1 summary")

    *months, undated, in_all = cells(page, "#chart-1 tbody tr")

    assert (undated[0], undated[2]) == ("No month", "19.90")
    assert (
        sum(money(row[2]) for row in [*months, undated]) == money(in_all[2]) == money("137,287.40")
    )


def test_net_sales_stand_beside_the_total(visit, healthy, demo_project):
    sold = "select sum(net_sales_brl) from marts.fct_order_items"
    ((net_sales,),) = query(demo_project / "demo.duckdb", sold)

    assert f"Total: 137,287.40. Net sales: {net_sales:,}." in visit(healthy).inner_text("#chart-1")


def test_each_bar_shows_its_value_and_can_be_read_by_pointing_or_by_keyboard(visit, healthy):
    page = visit(healthy)

    page.locator("#chart-1 .bars li").nth(4).hover()
    december = page.inner_text("#chart-1 .readout")
    page.focus("#chart-1 .bars")
    page.keyboard.press("ArrowRight")

    assert page.locator("#chart-1 .bars b").all_inner_texts()[:3] == ["4.3k", "4.7k", "5.3k"]
    assert december.startswith("December 2025: total ")
    assert all(part in december for part in ("% verified", "at risk", "MISSING_PRODUCT"))
    assert page.inner_text("#chart-1 .readout").startswith("January 2026")


def test_the_waterfall_shows_any_month_with_its_values(visit, healthy, demo_project):
    page = visit(healthy)
    months = query(
        demo_project / "demo.duckdb",
        """select strftime(month, '%B %Y'), starting_arr, new_arr, expansion_arr, -contraction_arr, -churned_arr, ending_arr
        from marts.fct_arr_waterfall""",
    )

    assert len(months) == 14
    for name, *figures in months:
        page.select_option("#chart-2 select", label=name)
        drawn = page.locator("#chart-2 .waterfall:visible .n").all_inner_texts()
        assert list(map(money, drawn)) == figures, name


def test_every_count_leads_to_as_many_rows_as_it_says(visit, healthy):
    page = visit(healthy)
    page.click("#checks summary")
    links = [
        link for link in page.locator("a[data-choices]").all() if link.inner_text()[0].isdigit()
    ]

    assert len(links) > 40
    for link in links:
        count = int(link.inner_text().split()[0].replace(",", ""))
        link.dispatch_event("click")
        shown = page.locator(f"{link.get_attribute('href')} .listing tbody tr:not([hidden])")
        assert shown.count() == count, link.get_attribute("data-choices")


def test_the_flagged_rows_of_the_headline_hold_its_money_at_risk(visit, healthy):
    page = visit(healthy)

    page.click("#totals >> text=11 flagged rows")

    rows = cells(page, "#flagged-rows tbody tr")
    assert len({row[0] for row in rows}) == 11
    assert sum(money(row[3] or "0") for row in rows) == money("898.10")


def test_counts_stay_true_when_the_page_holds_only_some_rows(show, demo_project, monkeypatch):
    monkeypatch.setattr(flagged, "MOST_ROWS", 0)
    page = show(read_report(demo_project / "demo.duckdb"))
    reason = page.locator("#reasons tr", has_text="TIMESTAMP_VIOLATION")

    reason.locator("a").click()

    assert reason.locator("td").all_inner_texts() == ["flag", "logistics", "4", "490.60"]
    assert page.inner_text("#flagged .shown").startswith(
        "Showing 1 of 4 rows. This page holds only"
    )


def test_flagged_rows_can_be_searched_and_filtered_from_the_keyboard(visit, healthy):
    page = visit(healthy)

    page.focus("#flagged input")
    page.keyboard.type("DEMO-0570")
    assert len(cells(page, "#flagged-rows tbody tr")) > 1
    for key in ("Tab", "Tab", *"INVALID_P"):
        page.keyboard.press(key)

    assert [row[:2] for row in cells(page, "#flagged-rows tbody tr")] == [
        ["demo-0570, 1", "INVALID_PRICE"]
    ]
    assert page.inner_text("#flagged .shown") == "Showing 1 of 1 row."


def test_after_back_the_controls_and_the_rows_agree(visit, healthy):
    page = visit(healthy)
    page.select_option("#checks [name=status]", "Waived")

    page.goto("about:blank")
    page.go_back()

    statuses = {row[1].split("\n")[0] for row in cells(page, "#check-rows tbody tr")}
    is_filtered = page.input_value("#checks [name=status]") == "Waived"
    assert statuses == ({"≈ Waived"} if is_filtered else {"! Warning"})


def test_a_waiver_says_what_was_waived(visit, healthy):
    waived = visit(healthy).inner_text("#waivers")

    assert "order_id demo-0310: order_status delivered" in waived
    assert "order_id demo-0620: order_status delivered" in waived


def test_thousands_of_checks_are_laid_out_a_few_at_a_time(show, demo_project):
    report = read_report(demo_project / "demo.duckdb")
    passed = next(state for state in report.checks if state.result.status == "pass")
    checks = [
        replace(passed, check=replace(passed.check, check_name=f"check_{n}")) for n in range(5_000)
    ]
    page = show(replace(report, checks=checks, waivers=[]))

    assert page.inner_text("#checks .shown") == "Showing 20 of 5,000 checks."
    page.fill("#checks input", "check_4999")
    assert len(cells(page, "#check-rows tbody tr")) == 1


def test_without_scripts_every_check_is_listed(visit, healthy):
    page = visit(healthy, window(1280), java_script_enabled=False)

    assert page.locator("#check-rows tbody tr").last.is_visible()
