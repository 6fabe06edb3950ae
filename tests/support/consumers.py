"""Separate dbt projects that install the package the way its users do."""

import json
import subprocess

import yaml

from support import ROOT, copy_project, dbt
from vouch.engines.duckdb import connect

CLOCK = "2026-09-21T12:00:00Z"
HOOKS = {
    "on-run-start": "{{ vouch.open_quality() }}",
    "on-run-end": "{{ vouch.record_quality(results) }}",
}
GATE = {"macros/gate.sql": (ROOT / "examples/consumer/macros/gate.sql").read_text()}


def git(repository, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(
        ["git", "-C", repository, *identity, *arguments], check=True, capture_output=True
    )


def commit_project(folder):
    """The working tree's dbt project, as a git repository."""
    copy_project(folder)
    git(folder, "init", "--initial-branch", "main")
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Base")
    return folder


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
        )


def make_project(folder, files, database=None, **settings):
    """A project with its own profile, whose session is in a time zone other than UTC.

    It is on DuckDB, unless `database` is one of the fixture `postgres`. Its schema is `main`.
    """
    output = {
        "type": "duckdb",
        "path": str(folder / "shop.duckdb"),
        "threads": 2,
        "settings": {"TimeZone": "Pacific/Auckland"},
    }
    output = database.output() if database else output
    project = {"name": "shop", "profile": "shop", "vars": {"vouch_as_of": CLOCK}} | settings
    profiles = {"shop": {"target": "dev", "outputs": {"dev": output}}}
    write(folder, {"dbt_project.yml": project, "profiles.yml": profiles} | files)
    return folder


def make_consumer(folder, repository, files, subdirectory="macros/vouch", **settings):
    package = {"git": repository.as_uri(), "revision": "main", "warn-unpinned": False}
    if subdirectory:
        package["subdirectory"] = subdirectory
    make_project(folder, {"packages.yml": {"packages": [package]}} | files, **settings)
    installed = dbt(folder, "deps")
    assert installed.returncode == 0, installed.stdout
    return folder


def sql(project, statements):
    """Runs them in UTC in the project's database, on either engine, and gives a query's rows."""
    output = yaml.safe_load((project / "profiles.yml").read_text())["shop"]["outputs"]["dev"]
    if output["type"] == "duckdb":
        connection = connect(project / output["path"])
    else:
        from vouch.engines import postgres

        sign_in = (output[name] for name in ("host", "port", "user", "dbname", "password"))
        connection = postgres.connect(postgres.Server(*sign_in))
    with connection:
        cursor = connection.execute(statements)
        return cursor.fetchall() if cursor.description else None


def run_results(project):
    results = json.loads((project / "target" / "run_results.json").read_text())["results"]
    return {result["unique_id"].split(".")[2]: result for result in results}
