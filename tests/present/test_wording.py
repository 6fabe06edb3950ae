"""How results read, from typed values and without dbt."""

import shlex
from dataclasses import replace

import pytest

from vouch.core.checks import Finding, Result, Status, Tier, Verdict
from vouch.core.location import Location
from vouch.present import figures
from vouch.present.wording import Commands, blockers, finding, in_unit, new_or_worse, observed


def failure(name="check", relation="sales", tier=Tier.STOP, **labels):
    verdict = {Tier.STOP: Verdict.STOPPED, Tier.PAUSE: Verdict.PAUSED, Tier.GO: Verdict.PASSED}
    labels = {"kind": "singular", "scope": "row", "is_measured": False} | labels
    return Result(name, relation, Status.FAIL, tier, verdict[tier], **labels)


def figure(kind, unit=None, **labels):
    return failure(kind=kind, scope="aggregate", unit=unit, **{"is_measured": True} | labels)


@pytest.mark.parametrize(
    ("result", "value", "text"),
    [
        (failure(), 41, "41 rows"),
        (failure(), 1, "1 row"),
        (figure("fresh", "minute"), 21_600, "15 days"),
        (figure("fresh", "minute"), 2_160, "36 hours"),
        (figure("fresh", "minute"), 1, "1 minute"),
        (figure("fresh", "minute", is_measured=False), 2, "2 groups"),
        (figure("metric", "share"), 0.04184797730891546, "4.18%"),
        (figure("metric", "share"), 0.99996, "99.996%"),
        (figure("metric", "share"), 0.0000012, "0.00012%"),
        (figure("metric", "USD"), 1234567.5, "1,234,567.50 USD"),
        (figure("metric"), 0.000123456, "0.000123"),
        (figure("metric"), float("inf"), "inf"),
        (figure("no_swings", is_measured=False), 8, "8 periods"),
        (figure("rows_kept", is_measured=False), 1, "1 finding"),
        (figure("fresh", is_measured=None), 21_600, "21,600"),
    ],
)
def test_a_value_has_its_unit(result, value, text):
    assert in_unit(result, value) == observed(replace(result, observed=value)) == text


def test_a_check_that_observed_nothing_shows_no_figure():
    assert observed(figure("fresh", "minute")) == ""


@pytest.mark.parametrize(
    ("result", "key", "value", "text"),
    [
        (
            figure("metric", "share"),
            "all rows",
            "0.04184797730891546; expected at most 0.009999999999",
            "4.18%; expected under 1%",
        ),
        (
            figure("metric", "share"),
            "all rows",
            "0.0100004; expected at most 0.01",
            "1.00004%; expected at most 1%",
        ),
        (
            figure("reconciles"),
            "2026-03-01",
            "1200.001; expected 1200.002",
            "2026-03-01: 1,200.001; expected 1,200.002",
        ),
        (
            figure("reconciles"),
            "ids",
            "90071992547409931; expected 90071992547409932",
            "ids: 90071992547409931; expected 90071992547409932",
        ),
        (
            figure("metric"),
            "all rows",
            "2026-03-01 12:00:00; expected at most 2026-01-01",
            "2026-03-01 12:00:00; expected at most 2026-01-01",
        ),
        (figure("conserves"), "sum", "1200.00; expected 900.00", "sum: 1,200.00; expected 900.00"),
        (
            figure("no_swings"),
            "2017-01",
            "120312.87; expected within 30% of 10.9",
            "2017-01: 120,312.87; expected within 30% of 10.90",
        ),
        (
            figure("fresh", "minute"),
            "all rows",
            "2026-03-01 05:00:00; expected at most 21600 minutes old",
            "the latest is 2026-03-01 05:00 UTC; expected at most 15 days old",
        ),
        (
            failure(cell_names=["order_id", "item", "price", "freight"]),
            "demo-0001",
            "1, -173.9, 20.78 (2 times)",
            "order_id demo-0001: item 1, price -173.9, freight 20.78 (2 times)",
        ),
        (
            failure(cell_names=["id", "city", "zip"]),
            "7",
            "Paris, Texas, 75460",
            "id 7: (city, zip) Paris, Texas, 75460",
        ),
        (
            failure(kind="in_range", cell_names=["", "zip"]),
            "7",
            "01234; expected at least 10000",
            "7: zip 01234; expected at least 10000",
        ),
        (failure(cell_names=["id", "email"]), "", "(restricted)", "(restricted)"),
        (
            figure("closed_periods_unchanged"),
            "2025-09-01",
            "-1454.80; expected 4742.20, a change of -6197.0",
            "2025-09-01: -1,454.80; expected 4,742.20, a change of -6,197.00",
        ),
        (
            figure("values_kept"),
            "",
            "`price` changed. It also shows in sales (2025-08), days (sum), months (sum). #7",
            "`price` changed. It also shows in days and months.",
        ),
        (figure("values_kept"), "", "It fell. It also shows in sales (2025-08). #7", "It fell."),
        (figure("rows_kept"), "", "12 rows vanished. #80512", "12 rows vanished."),
    ],
)
def test_a_finding_reads_as_figures_with_names(result, key, value, text):
    assert finding(result, Finding("check", "sales", key, value)) == text


def test_bad_rows_come_before_the_totals_that_they_moved():
    at_risk = figure("metric", name="at_risk", tier=Tier.PAUSE, upstream=["staged"])
    monthly = figure("reconciles", name="monthly", relation="months", upstream=["staged"])
    negative = failure("negative", upstream=["staged"])
    elsewhere = figure("metric", name="elsewhere", relation="deals", tier=Tier.PAUSE)
    stale = figure("fresh", name="stale", tier=Tier.PAUSE, upstream=["staged"])

    found = blockers([at_risk, monthly, stale, elsewhere, negative, failure(tier=Tier.GO)])

    assert [(each.result.check_name, each.cause, each.can_be_waived) for each in found] == [
        ("negative", None, True),
        ("monthly", negative, False),
        ("elsewhere", None, True),
        ("stale", None, True),
        ("at_risk", negative, False),
    ]


def test_a_source_that_never_came_explains_all_that_is_made_from_it():
    missing = figure("source_fresh", name="missing", relation="shop.products")
    stale = figure("source_fresh", name="stale", relation="shop.orders", observed=9000)
    unknown = failure("unknown_product", upstream=["shop.orders", "shop.products"])
    undated = failure("undated", upstream=["shop.orders"])

    found = blockers([unknown, undated, stale, missing])

    assert [(each.result, each.cause) for each in found] == [
        (missing, None),
        (undated, None),
        (stale, None),
        (unknown, missing),
    ]


def test_an_error_comes_first_and_then_what_is_upstream():
    mart = failure("mart", upstream=["source", "staged"])
    staged = failure("staged", "staged", upstream=["source"])
    error = replace(failure("error", "other", upstream=["a", "b", "c"]), status=Status.ERROR)

    found = blockers([mart, staged, error])

    assert [(each.result, each.can_be_waived) for each in found] == [
        (error, False),
        (staged, True),
        (mart, True),
    ]


def test_what_is_new_comes_before_what_is_worse_and_the_rest_is_left_out():
    same = failure(tier=Tier.GO, observed=2, published_observed=2)
    better = failure(tier=Tier.GO, observed=1, published_observed=2)
    worse = failure(tier=Tier.GO, observed=41, published_observed=2)
    fewer_rows = figure("row_count", "row", tier=Tier.GO, observed=3, published_observed=9)
    new = failure(tier=Tier.GO, observed=1, published_observed=0)
    note = failure(tier=Tier.GO, observed=50, action="note")

    assert new_or_worse([same, better, fewer_rows, worse, note, new]) == [new, worse, fewer_rows]


def test_a_command_survives_the_shell():
    commands = Commands(Location(warehouse="my data/it's", demo=True).placing)

    words = shlex.split(commands.explain(failure("rows_2+ $HOME")))

    assert words == ["vouch", "explain", "rows_2+ $HOME", "--demo", "--warehouse", "my data/it's"]


@pytest.mark.parametrize(
    ("names", "text"), [("a", "a"), ("ab", "a and b"), ("abcde", "a, b, c and 2 more")]
)
def test_a_list_is_cut_short_and_says_so(names, text):
    assert figures.listed(list(names)) == text
