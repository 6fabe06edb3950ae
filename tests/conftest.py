import importlib.util
import os
import shutil
from pathlib import Path

import filelock
import pytest

from consumers import commit_project
from support import build, copy_project, demo_delivery, plain_dbt


def pytest_addoption(parser):
    parser.addoption("--no-spark", action="store_true", help="skip the tests that start Spark")


def pytest_runtest_setup(item):
    if item.get_closest_marker("spark"):
        if not shutil.which("java"):
            pytest.skip("Spark needs Java")
        if item.config.getoption("--no-spark") or not importlib.util.find_spec("pyspark"):
            pytest.skip("Spark was left out, or its extra is not installed")


@pytest.fixture(scope="session", autouse=True)
def root(tmp_path_factory):
    """The run's temporary folder, which all workers share. It holds vouch's cache too."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    return folder


@pytest.fixture(scope="session")
def once(root):
    """Fills a named folder one time for the whole run, however many workers ask for it."""

    def make(name, fill):
        folder, done = root / name, root / f"{name}.done"
        with filelock.FileLock(root / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                done.touch()
        return folder

    return make


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server for this worker. `postgres.database()` makes a database in it."""
    if not importlib.util.find_spec("psycopg"):
        pytest.skip("the extra postgres is not installed: run `make install`")
    from scratch_postgres import find_programs, running

    if not (programs := find_programs()):
        pytest.skip(
            "there is no PostgreSQL server: `apt-get install postgresql`, or put the programs of "
            "conda-forge's postgresql on the PATH"
        )
    with running(programs) as cluster:
        yield cluster


@pytest.fixture(scope="module", params=["duckdb", "postgres"])
def engine(request):
    """Runs whatever asks for it once on each engine."""
    return request.param


@pytest.fixture(scope="module")
def new_database(engine, request):
    """Makes the `database` of `make_project` and `make_consumer`, which is None on DuckDB."""
    return request.getfixturevalue("postgres").database if engine == "postgres" else lambda: None


@pytest.fixture(scope="session")
def demo_project(once):
    """A fresh copy of the project after a bare `dbt build`. Read it; do not change it."""

    def fill(folder):
        done = plain_dbt(copy_project(folder), "build")
        (folder / "output.txt").write_text(done.stdout)
        assert done.returncode == 0, done.stdout

    return once("demo-project", fill)


@pytest.fixture
def project(demo_project, tmp_path):
    """A built copy of the project to change."""
    return Path(shutil.copytree(demo_project, tmp_path / "project"))


@pytest.fixture(scope="session")
def published_olist(once):
    """A folder with `data`, the demo's Olist files, and `warehouse`, which published them."""

    def fill(folder):
        build(folder / "warehouse", "--data", demo_delivery("olist", folder / "data"))

    return once("published-olist", fill)


@pytest.fixture
def olist(published_olist, tmp_path):
    """A copy of `published_olist` to change."""
    return Path(shutil.copytree(published_olist, tmp_path / "olist"))


@pytest.fixture(scope="session")
def repository(once):
    """The project as a git repository, for other projects to install from."""
    return once("repository", commit_project)
