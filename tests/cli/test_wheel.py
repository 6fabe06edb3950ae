"""The command works from a built wheel, away from the checkout."""

import zipfile

import pytest

from consumers import make_project
from support import ROOT, one, run


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    built = run("uv", "build", "--wheel", "--out-dir", folder, ROOT)
    assert built.returncode == 0, built.stderr
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site-packages")
    return folder / "site-packages"


def test_it_has_all_that_init_copies(installed, tmp_path):
    make_project(tmp_path, {})
    environment = {"PYTHONPATH": str(installed), "PYTHONDONTWRITEBYTECODE": "1"}

    done = run("python", "-m", "vouch", "init", "--github", cwd=tmp_path, env=environment)

    assert done.returncode == 0, done.stderr
    assert len(list(tmp_path.glob("vouch_package/**/*.sql"))) == len(
        list(ROOT.glob("macros/vouch/**/*.sql"))
    )
    assert "gated_test_sql" in (tmp_path / "macros/vouch_gate.sql").read_text()
    assert "vouch gate" in (tmp_path / ".github/workflows/vouch.yml").read_text()


def test_it_builds_and_writes_nothing_into_the_package(installed, tmp_path):
    before = {path: path.stat().st_mtime_ns for path in installed.rglob("*")}
    environment = {"PYTHONPATH": str(installed), "PYTHONDONTWRITEBYTECODE": "1"}

    where = run("python", "-c", "import vouch.core.project as p; print(p.OWN)", env=environment)
    done = run("python", "-m", "vouch", "build", "--demo", cwd=tmp_path, env=environment)

    assert where.stdout.strip() == str(installed / "vouch" / "dbt_project")
    assert done.returncode == 0, done.stderr
    assert "ARR waterfall" in (tmp_path / "warehouse-demo/report.html").read_text()
    assert one(
        tmp_path / "warehouse-demo/published.duckdb", "select count(*) from marts.fct_orders"
    ) == ("1001",)
    assert {path: path.stat().st_mtime_ns for path in installed.rglob("*")} == before
