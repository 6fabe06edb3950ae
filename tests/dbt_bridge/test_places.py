"""The commands work wherever a project or a warehouse lies."""

import json

import pytest
from bridge_kit import column, run

from consumers import make_project, write
from support import build, dbt, demo_delivery, vouch


def test_a_package_is_tested_from_its_integration_tests_folder(tmp_path):
    package = {
        "dbt_project.yml": {"name": "outer"},
        "models/m.sql": "select null as id",
        "tests/has_ids.sql": "from {{ ref('m') }} where id is null",
    }
    write(tmp_path, package)
    files = {"packages.yml": {"packages": [{"local": "../"}]}}
    project = make_project(tmp_path / "integration_tests", files)
    assert dbt(project, "deps").returncode == dbt(project, "run").returncode == 0

    assert column(run(project)[0], "status") == {"has_ids": "fail"}
    write(tmp_path, {"README.md": "dbt does not read this."})
    assert "Compiling" not in run(project)[1].stderr

    done = vouch("coverage", "--project-dir", project, "--json")
    assert done.returncode == 1
    assert [model["name"] for model in json.loads(done.stdout)["models"]] == ["m"]


def test_coverage_of_nothing_is_refused(tmp_path):
    done = vouch("coverage", "--project-dir", make_project(tmp_path, {}))

    assert done.returncode == 2
    assert "no model or source" in done.stderr


@pytest.mark.each_dbt
def test_a_warehouse_works_after_it_is_moved(tmp_path):
    built = build(tmp_path / "old", "--data", demo_delivery("atlasmart", tmp_path / "data"))
    moved = ("--warehouse", (tmp_path / "old").rename(tmp_path / "it's [new]"))

    done = vouch("test", *moved, "--as-of", "2026-09-21T08:20:00Z", "--json")
    assert done.returncode == 0, done.stdout
    results = {result["check_name"]: result for result in json.loads(done.stdout)["results"]}
    assert column(built, "status").items() <= column(results, "status").items()

    proved = vouch("prove", *moved, "--select", "tag:atlasmart,test_name:conserves")
    assert proved.returncode == 0, proved.stdout + proved.stderr
    assert vouch("report", *moved).returncode == 0


@pytest.mark.each_dbt
def test_coverage_reads_this_dbts_manifest():
    done = vouch("coverage", "--json")

    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["models"]
