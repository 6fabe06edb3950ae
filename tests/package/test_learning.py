"""The comparison with no declarations: ordinary builds publish, and incidents are held."""

import pytest
from learning_cases import INCIDENTS, META, ORDINARY, SHOP, orders

from consumers import HOOKS, make_consumer, sql, write
from support import dbt, write_rows

MODELS = ORDINARY | INCIDENTS | {"widened": (orders(), ["order_id"])}
FINDINGS = """select check_name, relation, finding_key, finding_value, status, tier
    from quarantine.findings where status <> 'pass'"""


def schema(models):
    def described(name, key):
        constraints = [{"type": "primary_key", "columns": key}] if key else []
        return {"name": name, "config": {"meta": META.get(name, {})}, "constraints": constraints}

    return {"models": [described(name, case[1]) for name, case in models.items()]}


def build(project, week, fault="", day=1):
    """Builds, publishes as `vouch build` does if that passed, and gives the findings."""
    sql(project, f"update feed set week = {week}, fault = '{fault}'")
    waivers = project / "waivers.csv"
    variables = {"vouch_publishes": 1, "vouch_waivers_file": str(waivers)}
    variables |= {"vouch_as_of": f"2026-09-{day:02}T08:00:00Z"}
    done = dbt(project, "run", "--vars", str(variables))
    assert done.returncode == 0, done.stdout
    if sql(project, "select verdict from quality.runs order by run_number desc")[0] == ("passed",):
        models = sql(project, "select relation from quality.models")
        sources = {name: f"main.{name}" for (name,) in models} | {"vouch_models": "quality.models"}
        copies = (f"create table baseline.{n} as select * from {s}" for n, s in sources.items())
        anew = "drop schema if exists baseline cascade; create schema baseline;"
        sql(project, anew + ";".join(copies))
    return sql(project, FINDINGS)


def waive(project, findings):
    names = ("check_name", "relation", "finding_key", "finding_value")
    signed = {"waived_by": "finance", "reason": "known", "expires_on": ""}
    lines = [dict(zip(names, found, strict=False)) | signed for found in findings]
    write_rows(project / "waivers.csv", lines)


def repeat_last_publication(project, times):
    """As if earlier publications had recorded the same, which saves building them."""
    passed = "select run_id from quality.runs where verdict = 'passed' order by run_number desc"
    (run_id,) = sql(project, passed)[0]
    tables = {
        "runs": ("run_number, run_at, verdict", "-n, run_at, verdict"),
        "results": ("check_name, relation, status",) * 2,
        "measurements": ("check_name, relation, row_key, observed",) * 2,
    }
    for table, (columns, values) in tables.items():
        sql(
            project,
            f"""insert into quality.{table} (run_id, {columns})
            select run_id || n, {values} from quality.{table}, generate_series(1, {times}) as t (n)
            where run_id = '{run_id}'""",
        )


def make_shop(folder, repository, models, database=None):
    files = {f"models/{name}.sql": case[0] for name, case in models.items()}
    make_consumer(
        folder, repository, files | {"models/_.yml": schema(models)}, database=database, **HOOKS
    )
    sql(folder, SHOP)
    waive(folder, [("none", "", "", "")])
    return folder


@pytest.fixture(scope="module")
def weeks(tmp_path_factory, repository, new_database):
    """The findings of each build, by its name."""
    project = make_shop(tmp_path_factory.mktemp("learning"), repository, MODELS, new_database())

    found = {"first": build(project, 1), "early": build(project, 2, "early")}
    found |= {"second": build(project, 2), "third": build(project, 3), "fourth": build(project, 4)}
    write(project, {"models/widened.sql": orders(waited="age")})
    found["late"] = build(project, 5, "late")
    waive(project, [row for row in found["late"] if row[4:] == ("fail", "pause")])
    found["waived"] = build(project, 5, "late")
    found["repaired"] = build(project, 6, day=2)
    repeat_last_publication(project, times=2)
    found["usual"] = build(project, 6, day=2)
    return found


def holding(findings, model=None):
    return sorted(
        text
        for _, relation, _, text, status, tier in findings
        if (status, tier) == ("fail", "pause") and model in (None, relation)
    )


@pytest.mark.parametrize("model", [*ORDINARY, "widened"])
def test_an_ordinary_mart_is_never_held(weeks, model):
    assert {name: held for name, found in weeks.items() if (held := holding(found, model))} == {}


@pytest.mark.parametrize("model", INCIDENTS)
def test_an_incident_is_held(weeks, model):
    expected = INCIDENTS[model][2]

    found = holding(weeks[model.split("_")[0]], model)

    assert expected in [text[: len(expected)] for text in found], found


@pytest.mark.parametrize("name", ["first", "second", "third", "fourth", "waived"])
def test_a_sound_or_waived_build_passes(weeks, name):
    assert holding(weeks[name]) == []


def test_a_waived_incident_does_not_teach_that_money_moves(weeks):
    (found,) = holding(weeks["repaired"], "late_doubled")

    assert found.startswith("`amount` was rewritten in 1,120 of 1,400 published rows")


def test_a_change_that_was_waived_three_times_is_learned(weeks):
    assert holding(weeks["usual"], "late_doubled") == []


def test_it_says_what_is_not_judged_yet(weeks):
    def undecided(name):
        return {row[0]: row[3] for row in weeks[name] if row[4] == "no_data"}

    assert undecided("second")["statuses_values_kept"].startswith(
        "Published values of `status`, `waited` changed, and are not judged yet."
    )
    assert "late_doubled_values_kept" not in undecided("second")
    assert "statuses_values_kept" not in undecided("late")
    assert "`waited`" in undecided("repaired")["widened_values_kept"]
