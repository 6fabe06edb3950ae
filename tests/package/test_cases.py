"""Real dbt runs every case in tests/cases through the installed package, in a batch for each engine."""

import re
from dataclasses import dataclass, replace

import pytest
import yaml
from case_project import CASES, FOLDER, WRITTEN, kind, label, run_cases, serves_as_rule

from support import ROOT
from vouch.engines import duckdb
from vouch.engines import postgres as postgresql

REFUSALS = {
    f"refusal_{n}": entry
    for n, entry in enumerate(yaml.safe_load((FOLDER / "refusals.yml").read_text()))
}


@dataclass
class Batch:
    results: dict
    """dbt's, by the test's name."""
    recorded: dict
    """The status that the hook recorded for each."""
    found: dict
    """The rows of each test's compiled SQL."""


def run_batch(folder, repository, database):
    # A refusal while parsing would end the whole batch, so these calls wait until they are run.
    call = "{{% if execute %}}{{{{ vouch.test_{}('t', **{}) }}}}{{% endif %}}"
    refusals = {
        f"tests/{name}.sql": call.format(test, arguments)
        for name, (test, arguments, _) in REFUSALS.items()
    }
    results = run_cases(folder, repository, CASES, refusals, database)

    rows = postgresql.rows if database else duckdb.rows
    last_run = "run_id = (select run_id from quality.runs order by run_number desc limit 1)"
    with database.connect() if database else duckdb.connect(folder / "shop.duckdb") as connection:
        recorded = rows(connection, f"select * from quality.results where {last_run}")
        # The tests' SQL is run again, and must see the history that it saw in dbt.
        connection.execute(f"delete from quality.measurements where {last_run}")
        connection.execute("set TimeZone = 'Pacific/Auckland'")
        found = {
            name: rows(connection, result["compiled_code"])
            for name, result in results.items()
            if name.startswith("case_") and result["status"] != "error"
        }
    return Batch(results, {row["check_name"]: row["status"] for row in recorded}, found)


@pytest.fixture(scope="module")
def on_duckdb(tmp_path_factory, repository):
    return run_batch(tmp_path_factory.mktemp("cases"), repository, None)


@pytest.fixture(scope="module")
def on_postgres(tmp_path_factory, repository, postgres):
    return run_batch(tmp_path_factory.mktemp("cases"), repository, postgres.database())


@pytest.fixture(scope="module")
def batch(engine, request):
    return request.getfixturevalue(f"on_{engine}")


def spelled_alike(rows):
    """Each engine has its own way to write a number or a type's name as text."""

    def spell(value):
        text = re.sub(r"(?<=\d)\.0+\b|(?<=\.\d)0+\b", "", str(value))
        return (
            text.replace("NaN", "nan")
            .replace("Infinity", "inf")
            .replace("TEXT", "VARCHAR")
            .replace("NUMERIC", "DECIMAL")
        )

    return [{name: spell(value) for name, value in row.items()} for row in rows]


@pytest.mark.parametrize("name", CASES, ids=label)
def test_the_verdict_and_the_findings(batch, engine, name):
    case, result, found = CASES[name], batch.results[name], batch.found.get(name)
    failures = [finding for finding in case.findings if finding.get("status") != "no_data"]
    status = "fail" if failures else "warn" if case.findings else "pass"

    assert result["status"] == case.settings.get("dbt", status), result["message"]
    if result["status"] != "error":
        if engine == "postgres":
            case, found = replace(case, findings=spelled_alike(case.findings)), spelled_alike(found)
        assert case.mismatch(found) is None
        assert result["failures"] == len(failures)


@pytest.mark.parametrize("name", CASES, ids=label)
def test_both_engines_find_the_same_rows(on_duckdb, on_postgres, name):
    def shown(batch):
        columns = ("row_key", "observed", "expected", "status")
        rows = spelled_alike(batch.found.get(name, []))
        return sorted([row[column] for column in columns] for row in rows)

    assert shown(on_postgres) == shown(on_duckdb)


@pytest.mark.parametrize(
    "name", [n for n, case in CASES.items() if serves_as_rule(case)], ids=label
)
def test_the_same_predicate_flags_the_same_rows_as_a_rule(batch, name):
    result = batch.results[f"{name}_rule"]
    assert result["status"] != "error", result["message"]

    flagged = sorted(row["id"] for row in batch.found[f"{name}_rule"])

    assert flagged == [finding["row_key"] for finding in CASES[name].findings]


@pytest.mark.parametrize("name", REFUSALS, ids=lambda name: f"{REFUSALS[name][:2]}")
def test_a_bad_argument_is_refused(on_duckdb, name):
    result = on_duckdb.results[name]

    assert result["status"] == "error"
    assert "Compilation Error" in result["message"]
    assert REFUSALS[name][2] in result["message"]


def test_the_hook_records_the_same_verdicts(batch):
    for name, case in CASES.items():
        statuses = {finding.get("status", "fail") for finding in case.findings} or {"pass"}
        is_error = batch.results[name]["status"] == "error"

        assert {batch.recorded[name]} == ({"error"} if is_error else statuses), label(name)


def test_every_public_test_has_a_case_that_passes_and_one_that_fails():
    source = "".join(path.read_text() for path in ROOT.glob("macros/vouch/checks/**/*.sql"))
    public = set(re.findall(r"{% test (\w+)", source))
    decided = [case for case in WRITTEN if "dbt" not in case.settings]

    passing = {kind(case) for case in decided if not case.findings}
    failing = {kind(c) for c in decided if any(f.get("status") != "no_data" for f in c.findings)}

    assert len(public) > 30
    assert passing == public
    assert failing == public
