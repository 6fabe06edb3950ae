"""What a build prints, in a pipe and on a terminal of 80 columns, from typed results."""

import shlex
import sys
from dataclasses import replace

import pytest

from vouch.cli.arguments import parser
from vouch.core.checks import Finding, Result, Status, Tier, Verdict
from vouch.core.outcome import Built, Outcome
from vouch.core.warehouse import Warehouse
from vouch.present.terminal import summarise
from vouch.present.wording import Commands
from vouch.quality.outcome import read_outcome

NEGATIVE = Result(
    *("no_negative_prices", "sales", Status.FAIL, Tier.STOP, Verdict.STOPPED),
    observed=39,
    kind="singular",
    scope="row",
    is_measured=False,
)
AT_RISK = Result(
    *("little_at_risk", "sales", Status.FAIL, Tier.PAUSE, Verdict.PAUSED),
    observed=0.0418479,
    kind="metric",
    scope="aggregate",
    unit="share",
    is_measured=True,
)


@pytest.fixture
def summary(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warehouse = Warehouse(tmp_path / "my shop")
    warehouse.path.mkdir()
    warehouse.claim("deliveries")

    def lines(outcome, *, on_terminal=False):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: on_terminal)
        built = Built(outcome, str(warehouse.published), {}, held_deliveries=[2])
        commands = Commands(["--warehouse", "my shop"])
        return summarise(built, warehouse, commands).strip("\n").splitlines()

    return lines


def commands_in(lines):
    return [shlex.split(line)[1:] for line in lines if line.startswith("  vouch ")]


def test_the_demo_fits_one_screen_with_its_progress(summary, demo_project):
    lines = summary(read_outcome(demo_project / "demo.duckdb"), on_terminal=True)

    assert len(lines) <= 20
    assert max(map(len, lines)) <= 80
    assert lines[0].startswith("  warn ")
    assert lines[-2:] == [
        "Published my shop/published.duckdb",
        "Next, read the report: my shop/report.html",
    ]


def test_a_held_build_leads_with_the_cause_and_ends_with_commands_that_parse(summary):
    lines = summary(Outcome(Verdict.STOPPED, [AT_RISK, NEGATIVE]))

    assert lines[:4] == [
        "  STOP   no_negative_prices on sales: 39 rows",
        "",
        "  PAUSE  little_at_risk on sales: 4.18%",
        "         Probably follows from no_negative_prices.",
    ]
    explain, build, withdraw, waive = map(parser().parse_args, commands_in(lines))
    assert (explain.check, withdraw.number) == ("no_negative_prices", 2)
    assert waive.checks == ["no_negative_prices"]
    assert {str(each.warehouse) for each in (explain, build, withdraw, waive)} == {"my shop"}


def test_unrelated_blockers_are_waived_together(summary):
    lines = summary(Outcome(Verdict.STOPPED, [NEGATIVE, replace(AT_RISK, relation="deals")]))

    assert commands_in(lines)[-1][:2] == ["waive", "--all"]


def test_a_missing_source_is_named_before_its_symptoms_and_is_not_to_be_waived(summary):
    missing = Result("fresh", "shop.sales", Status.FAIL, Tier.STOP, Verdict.STOPPED)
    empty = [replace(NEGATIVE, check_name=name, upstream=["shop.sales"]) for name in "abcdef"]

    lines = summary(Outcome(Verdict.STOPPED, [*empty, replace(missing, kind="source_fresh")]))

    assert lines[0] == "  STOP   fresh on shop.sales: no rows"
    assert "  Probably following from these: e and f." in lines
    assert [words[0] for words in commands_in(lines)] == ["explain", "build", "withdraw"]


def test_an_error_loses_its_colours_and_is_not_offered_for_a_waiver(summary):
    message = Finding("", "", "", "\x1b[31mBinder Error\x1b[0m: no column price")
    error = replace(NEGATIVE, status=Status.ERROR, observed=None, examples=[message])

    lines = summary(Outcome(Verdict.STOPPED, [AT_RISK, error]))

    assert lines[1].strip() == "Binder Error: no column price"
    assert [words[0] for words in commands_in(lines)] == ["explain", "build"]


def test_a_value_cannot_drive_the_terminal_or_forge_a_line(summary):
    value = Finding("", "", "7", "\x1b[2J\x07\x9b\u202e\r\nPublished everything")

    lines = summary(Outcome(Verdict.STOPPED, [replace(NEGATIVE, examples=[value])]))

    assert all(line.isprintable() and not line.startswith("Published") for line in lines)
    assert r"\x1b[2J" in lines[1]


def test_a_warning_that_grew_says_what_it_was(summary):
    warning = replace(NEGATIVE, tier=Tier.GO, verdict=Verdict.PASSED, observed=41)
    results = [replace(warning, published_observed=before) for before in (41, 1, 0)]

    assert summary(Outcome(Verdict.PASSED, results))[:3] == [
        "  new    no_negative_prices on sales: 41 rows",
        "  worse  no_negative_prices on sales: 41 rows, was 1 row",
        "  1 warning is no worse than when last published.",
    ]
