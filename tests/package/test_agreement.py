"""For a seeded mix of severities, thresholds, tiers, waivers and results, dbt, the hook and
`vouch test` agree with each other, and with the documented rules worked out here by hand."""

import json
from dataclasses import dataclass
from random import Random

import pytest

from consumers import GATE, HOOKS, make_consumer, run_results, sql
from support import dbt, vouch

ROWS = 6


@dataclass(frozen=True)
class Case:
    name: str
    bad_rows: int
    waived_rows: int
    severity: str | None
    warn_above: int | None
    error_above: int | None
    tier: str | None
    is_on_probation: bool

    @classmethod
    def drawn(cls, number, random):
        bad_rows, severity = random.randint(0, ROWS), random.choice([None, None, "warn", "error"])
        return cls(
            name=f"case_{number}",
            bad_rows=bad_rows,
            waived_rows=random.choice([0, 0, bad_rows, random.randint(0, bad_rows)]),
            severity=severity,
            warn_above=random.choice([None, None, 1, 3]),
            error_above=None if severity == "warn" else random.choice([None, 2, 4]),
            tier=random.choice([None, "stop", "pause", "pause", "go"]),
            is_on_probation=random.random() < 0.1,
        )

    def sql(self):
        config = {
            "severity": self.severity,
            "warn_if": self.warn_above and f">{self.warn_above}",
            "error_if": self.error_above and f">= {self.error_above + 1}",
            "meta": {"tier": self.tier, "probation": self.is_on_probation},
        }
        given = ", ".join(f"{name}={value!r}" for name, value in config.items() if value)
        return (
            f"{{{{ config({given}) }}}} select * from {{{{ ref('m') }}}} where n < {self.bad_rows}"
        )

    def expected(self):
        """dbt's word, the status, and the tier of a failure."""
        failures = self.bad_rows - self.waived_rows
        can_err = self.severity != "warn"
        is_over = failures > (self.error_above or 0)
        if not (failures > (self.warn_above or 0) or (can_err and is_over)):
            return "pass", "waived" if self.waived_rows else "pass", None
        tier = self.tier or "stop"
        if self.is_on_probation or not is_over or (tier == "stop" and not can_err):
            tier = "go"
        return "fail" if tier == "stop" else "warn", "fail", tier


RANDOM = Random(13)
CASES = [Case.drawn(number, RANDOM) for number in range(120)]
EXPECTED = {case.name: case.expected() for case in CASES}


@pytest.fixture(scope="module")
def project(tmp_path_factory, repository, new_database):
    waivers = "check_name,relation,finding_key,finding_value,waived_by,reason,expires_on\n"
    waivers += "".join(f"{c.name},m,{n},,a,b,\n" for c in CASES for n in range(c.waived_rows))
    files = {f"tests/{case.name}.sql": case.sql() for case in CASES} | GATE
    files |= {
        "models/m.sql": f"select n from generate_series(0, {ROWS - 1}) as numbers (n)",
        "seeds/waivers.csv": waivers,
    }
    folder = make_consumer(
        tmp_path_factory.mktemp("agreement"), repository, files, database=new_database(), **HOOKS
    )
    dbt(folder, "build")
    return folder


def recorded(project):
    latest = """select check_name, status, case when status = 'fail' then tier end
        from quality.latest_results"""
    return {name: tuple(rest) for name, *rest in sql(project, latest)}


def test_the_mix_has_every_outcome():
    assert len(set(EXPECTED.values())) == 5


def test_dbt_and_the_hook(project):
    in_dbt, in_hook = run_results(project), recorded(project)

    assert {name: (in_dbt[name]["status"], *in_hook[name]) for name in EXPECTED} == EXPECTED


def test_vouch_test(project):
    fields = ("check_name", "status", "tier", "observed", "verdict", "unique_id")

    document = json.loads(vouch("test", "--project-dir", project, "--json").stdout)

    results = document["results"]
    assert {r["check_name"]: r["dbt_status"] for r in results} == {
        name: expected[0] for name, expected in EXPECTED.items()
    }
    assert {tuple(r[field] for field in fields) for r in results} == set(
        sql(project, f"select {', '.join(fields)} from quality.latest_results")
    )
    assert document["verdict"] == "stopped"


def test_leaving_stops_to_the_hook_changes_no_result(project):
    done = dbt(project, "test", "--vars", "vouch_build_past_failures: true")

    assert done.returncode == 0
    assert recorded(project) == {name: expected[1:] for name, expected in EXPECTED.items()}
