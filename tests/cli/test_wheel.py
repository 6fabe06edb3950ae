"""The command works from a built wheel, away from the checkout."""

import zipfile

from support import ROOT, one, run


def test_it_builds_and_writes_nothing_into_the_package(tmp_path):
    built = run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    assert built.returncode == 0, built.stderr
    installed = tmp_path / "site-packages"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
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
