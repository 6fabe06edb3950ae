"""What the report says about a build that did not pass, in a real browser."""

import shlex

from pages import MARKUP, cells
from support import vouch


def test_a_stop_comes_before_a_pause_and_a_cause_before_its_symptoms(visit, stopped):
    page = visit(stopped)

    cause, *symptoms = page.locator(".finding").all_inner_texts()

    assert "Not met: No line has a negative price or freight." in page.inner_text("#verdict")
    assert all(part in cause for part in ("Stop", "Owner: finance", "39 findings", "price_brl -"))
    assert [text.split()[0] for text in symptoms] == ["Stop", "Pause", "Pause"]
    assert all("symptom of assert_no_negative" in text and "waive" not in text for text in symptoms)
    assert "%; expected under 1%" in symptoms[0]


def test_its_figures_are_marked_throughout_and_stand_beside_the_published_ones(visit, stopped):
    page = visit(stopped)

    assert "Analysts still see the build of 21 Sep 2026, 08:20 UTC" in page.inner_text("#verdict")
    assert page.locator("#totals .was").all_inner_texts() == [
        "Published: 137,287.40",
        "Published: 136,389.30",
        "Published: 898.10",
    ]
    assert page.locator(".caution").count() == page.locator("section").count() + 1
    assert "Last refreshed" not in page.inner_text("#clocks")
    assert f"in {stopped.with_name('work.duckdb')}." in page.inner_text("#flagged")


def test_it_says_what_changed_since_the_last_publication(visit, stopped):
    page = visit(stopped)

    assert "1 row; 2 marts changed size" in page.inner_text("#changed")
    assert cells(page, "#sizes tbody tr")[0] == ["fct_order_items", "1,158", "1,157", "-1"]


def test_a_check_shows_its_trend_with_dates_and_values(visit, stopped):
    page = visit(stopped)

    page.fill("#checks input", "has_invalid_price on")

    trend = page.locator("#check-rows tr:visible .trend li").all_text_contents()
    assert trend == ["21 Sep 20262 rows", "22 Sep 202641 rows"]


def test_a_copied_command_works_as_pasted(visit, stopped, tmp_path):
    page = visit(stopped, permissions=["clipboard-read", "clipboard-write"])

    page.locator(".command button").first.press("Enter")
    page.wait_for_selector("text=Copied")
    program, *arguments = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    done = vouch(*arguments, cwd=tmp_path)

    assert (program, done.returncode) == ("vouch", 0)
    assert "assert_no_negative_prices_or_freight" in done.stdout


def test_data_is_text_and_quarantined_rows_are_only_counted(visit, stopped):
    page = visit(stopped)

    page.fill("#flagged input", "<script>")

    assert MARKUP in page.inner_text("#flagged-rows")
    assert page.title() == "Trust report: stopped"
    assert "22 Sep 20262 rows" in page.locator("#quarantine .trend li").all_text_contents()
    assert "quarantined-secret" not in stopped.read_text()


def test_vouch_report_writes_the_same_page(stopped):
    before = stopped.read_text(), stopped.stat().st_mtime_ns

    assert vouch("report", "--warehouse", stopped.parent).returncode == 0
    assert stopped.read_text() == before[0]
    assert stopped.stat().st_mtime_ns > before[1]


def test_a_first_pause_shows_each_finding_and_no_false_headline(visit, paused):
    page = visit(paused)

    assert "Nothing is published yet." in page.inner_text("#verdict")
    assert page.locator(".finding .found li").count() == 7
    assert "vouch waive arr_quarterly_swing --by NAME" in page.inner_text("#findings")
    assert "vouch withdraw 1 --by NAME" in page.inner_text("#findings")
    assert page.locator("#totals").count() == 0


def test_a_missing_table_was_never_delivered(visit, partial):
    page = visit(partial)

    ages = {row[0]: row[2] for row in cells(page, "#freshness tbody tr")}

    assert "Never delivered: olist.customers" in page.inner_text("#verdict")
    assert (ages["olist.customers"], ages["olist.orders"]) == ("Never delivered", "0 minutes")


def test_the_first_screen_says_that_revenue_was_not_reconciled(visit, partial):
    not_checked = visit(partial).inner_text("#not-checked")

    assert "Not reconciled, for want of data: Revenue equals Finance's ledger" in not_checked
