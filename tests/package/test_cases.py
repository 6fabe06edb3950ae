"""Real dbt runs every case in tests/cases through the installed package, in one batch."""

import re

import pytest
import yaml
from case_project import CASES, FOLDER, WRITTEN, kind, label, run_cases, serves_as_rule

from support import ROOT
from vouch.engines.duckdb import connect, rows

LAST_RUN = "select max_by(run_id, run_number) from quality.runs"
REFUSALS = {
    f"refusal_{n}": entry
    for n, entry in enumerate(yaml.safe_load((FOLDER / "refusals.yml").read_text()))
}


@pytest.fixture(scope="module")
def batch(tmp_path_factory, repository):
    # A refusal while parsing would end the whole batch, so these calls wait until they are run.
    call = "{{% if execute %}}{{{{ vouch.test_{}('t', **{}) }}}}{{% endif %}}"
    refusals = {
        f"tests/{name}.sql": call.format(test, arguments)
        for name, (test, arguments, _) in REFUSALS.items()
    }
    folder = tmp_path_factory.mktemp("cases")
    results = run_cases(folder, repository, CASES, refusals)
    with connect(folder / "shop.duckdb") as connection:
        # The tests' SQL is run again below, and must see the history that it saw in dbt.
        connection.execute(f"delete from quality.measurements where run_id = ({LAST_RUN})")
        connection.execute("set TimeZone = 'Pacific/Auckland'")
        yield results, connection


@pytest.mark.parametrize("name", CASES, ids=label)
def test_the_verdict_and_the_findings(batch, name):
    results, connection = batch
    case, result = CASES[name], results[name]
    failures = [finding for finding in case.findings if finding.get("status") != "no_data"]
    status = "fail" if failures else "warn" if case.findings else "pass"

    assert result["status"] == case.settings.get("dbt", status), result["message"]
    if result["status"] != "error":
        assert case.mismatch(rows(connection, result["compiled_code"])) is None
        assert result["failures"] == len(failures)


@pytest.mark.parametrize(
    "name", [n for n, case in CASES.items() if serves_as_rule(case)], ids=label
)
def test_the_same_predicate_flags_the_same_rows_as_a_rule(batch, name):
    results, connection = batch

    flagged = rows(connection, results[f"{name}_rule"]["compiled_code"])

    assert sorted(row["id"] for row in flagged) == [f["row_key"] for f in CASES[name].findings]


@pytest.mark.parametrize("name", REFUSALS, ids=lambda name: f"{REFUSALS[name][:2]}")
def test_a_bad_argument_is_refused(batch, name):
    result = batch[0][name]

    assert result["status"] == "error"
    assert "Compilation Error" in result["message"]
    assert REFUSALS[name][2] in result["message"]


def test_the_hook_records_the_same_verdicts(batch):
    results, connection = batch
    recorded = dict(
        connection.execute(
            f"select check_name, status from quality.results where run_id = ({LAST_RUN})"
        ).fetchall()
    )

    for name, case in CASES.items():
        statuses = {finding.get("status", "fail") for finding in case.findings} or {"pass"}
        assert {recorded[name]} == (
            {"error"} if results[name]["status"] == "error" else statuses
        ), label(name)


def test_every_public_test_has_a_case_that_passes_and_one_that_fails():
    source = "".join(path.read_text() for path in ROOT.glob("macros/vouch/checks/**/*.sql"))
    public = set(re.findall(r"{% test (\w+)", source))
    decided = [case for case in WRITTEN if "dbt" not in case.settings]

    passing = {kind(case) for case in decided if not case.findings}
    failing = {kind(c) for c in decided if any(f.get("status") != "no_data" for f in c.findings)}

    assert len(public) > 30
    assert passing == public
    assert failing == public
