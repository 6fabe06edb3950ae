"""Files of waivers as people save them, and tests that keep dbt's meaning under the gate."""

import pytest

from consumers import GATE, HOOKS, make_consumer, run_results
from support import dbt

HEADER = "check_name,relation,finding_key,finding_value,waived_by,reason,expires_on\r\n"
# The one cell of a singular test's row, and that cell in a file.
CELLS = {
    "word_for_null": ("'n/a'", "n/a"),
    "leading_zero": ("'007'", "007"),
    "line_break": ("'a' || chr(13) || chr(10) || 'b'", '"a\r\nb"'),
    "quotes": ("'it''s 100%, $1'", '"it\'s 100%, $1"'),
    "formula": ("'=1+1'", "'=1+1"),
    "time": ("timestamp '2026-01-02 03:04:05'", "2026-01-02 03:04:05"),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory, repository, new_database):
    gate = GATE["macros/gate.sql"].replace("error_if) }}", "error_if, as_in_dbt=true) }}")
    not_null = [
        {"not_null": {"name": "on_raw"}},
        {"not_null": {"name": "limited", "config": {"limit": 1, "error_if": ">5"}}},
        {"not_null": {"name": "labelled", "config": {"meta": {"tier": "pause"}}}},
    ]
    table = {"name": "m", "columns": [{"name": "x", "data_tests": not_null}]}
    files = {f"tests/{name}.sql": f"select {cell} as x" for name, (cell, _) in CELLS.items()} | {
        "macros/gate.sql": gate,
        "seeds/waivers.csv": "member,signed_on\nAnn,2026-01-01\n",
        "models/m.sql": "select null::int as x",
        "models/_.yml": {"sources": [{"name": "raw", "schema": "main", "tables": [table]}]},
    }
    folder = tmp_path_factory.mktemp("waivers")
    make_consumer(folder, repository, files, database=new_database(), **HOOKS)
    dbt(folder, "run")
    return folder


def run_tests(project, lines):
    (project / "ours.csv").write_bytes(lines.encode("utf-8-sig"))
    return dbt(project, "test", "--vars", f"vouch_waivers_file: {project / 'ours.csv'}")


@pytest.fixture(scope="module")
def statuses(project):
    lines = [f"{name},shop,{cell},,me,why,2026-09-21\r\n" for name, (_, cell) in CELLS.items()]
    done = run_tests(project, HEADER + "".join(lines) + "\r\n")
    assert "Warning" not in done.stderr
    return {name: result["status"] for name, result in run_results(project).items()}


def test_a_waivers_text_stays_text_beside_another_seed_called_waivers(statuses):
    assert {name: statuses[name] for name in CELLS} == dict.fromkeys(CELLS, "pass")


def test_only_a_label_changes_what_a_test_means_to_dbt(statuses):
    assert [statuses[name] for name in ("on_raw", "limited", "labelled")] == [
        "fail",
        "warn",
        "warn",
    ]


@pytest.mark.parametrize("engine", ["duckdb"], scope="module")
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (HEADER + "a,b,c,d,me,why,2026-02-30\n", "waiver 1: expires_on must be empty, or a date"),
        ("check_name,relation\n", "lacks the columns finding_key, finding_value"),
    ],
)
def test_a_damaged_file_is_named(project, lines, cause):
    assert cause in run_tests(project, lines).stdout
