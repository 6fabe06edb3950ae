"""What the tests share: running the product as a user does, and reading what it wrote."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import warm
from vouch.engines.duckdb import connect

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
BIN = Path(sys.executable).parent
DEMO_TIME = "2026-09-21T08:20:00Z"
PROJECT_FILES = (".dbtignore", "dbt_project.yml", "profiles.yml")
PROJECT_FOLDERS = (
    "analyses",
    "macros",
    "models",
    "seeds",
    "snapshots",
    "tests/fixtures",
    "tests/singular",
)

QUIET_DBT = ("--no-use-colors", "--log-level-file=none")
STARTING_DBT = {"add", "build", "coverage", "gate", "init", "prove", "suggest", "test"}

needs_shared = pytest.mark.skipif(
    not (SHARED / "data").is_dir(), reason="the public data sets are not in ../shared"
)
# On a few rows, compiling code costs Spark more than it saves.
QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"
SMALL_SPARK = {
    "spark.buffer.pageSize": "1m",
    "spark.driver.memory": "4g",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.extraJavaOptions": QUICK_JAVA,
    "spark.executor.extraJavaOptions": QUICK_JAVA,
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.ui.enabled": "false",
}
# The command, which kills itself just before or just after the nth time that it puts a file in
# place, or when a dbt node ends.
DYING = """
import os, signal, sys
from vouch.cli import main as cli
from vouch.dbt_bridge import worker

left = int(sys.argv.pop(1))

def step(*_):
    global left
    left -= 1
    if not left:
        os.kill(os.getpid(), signal.SIGKILL)

def around(move):
    return lambda *paths, **options: (step(), move(*paths, **options), step())

os.rename, os.replace, worker.count_nodes = around(os.rename), around(os.replace), step
sys.exit(cli.main())
"""


def environment(env):
    return os.environ | {"DO_NOT_TRACK": "1", "NO_COLOR": "1"} | (env or {})


def run(program, *arguments, cwd=None, env=None):
    return subprocess.run(
        [BIN / program, *map(str, arguments)],
        cwd=cwd,
        env=environment(env),
        capture_output=True,
        text=True,
        check=False,
    )


def plain_dbt(project, *arguments, env=None):
    """dbt exactly as users run it, for the tests that hold vouch's way of running it to that."""
    return run("dbt", *QUIET_DBT, *arguments, cwd=project, env=env)


def dbt(project, *arguments, env=None):
    return warm.run("dbt", [*QUIET_DBT, *arguments], project, environment(env))


def vouch(*arguments, cwd=None, env=None):
    is_about_starting = any(name.startswith(("PYTHON", "LANG", "LC_")) for name in env or ())
    if is_about_starting or not STARTING_DBT.intersection(arguments[:1]):
        return run("vouch", *arguments, cwd=cwd, env=env)
    return warm.run("vouch", arguments, cwd, environment(env))


def build(warehouse, *arguments, as_of=DEMO_TIME, exits=0):
    """Run `vouch build`, and return its results by check name."""
    done = vouch("build", "--warehouse", warehouse, "--as-of", as_of, "--json", *arguments)
    report = json.loads(done.stdout)
    blocking = [
        r
        for r in report.get("results", [])
        if r["status"] in ("fail", "error") and r["tier"] != "go"
    ]
    assert done.returncode == exits, (done.stderr, blocking)
    return {result["check_name"]: result for result in report.get("results", [])}


def status(warehouse):
    done = vouch("status", "--warehouse", warehouse, "--json")
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def withdraw(warehouse, number, *arguments, reason="wrong"):
    who = ("--by", "operations", "--reason", reason)
    done = vouch("withdraw", number, *arguments, *who, "--warehouse", warehouse)
    assert done.returncode == 0, done.stderr


def statuses(project):
    """dbt's own verdict on each node of its last run, by name."""
    results = json.loads((project / "target" / "run_results.json").read_text())["results"]
    return {result["unique_id"].split(".")[2]: result["status"] for result in results}


def query(database, sql):
    with connect(database, read_only=bool(database)) as connection:
        return connection.execute(sql).fetchall()


def one(database, sql):
    """The only row, as text, which keeps money exact."""
    (row,) = query(database, sql)
    return tuple(None if value is None else str(value) for value in row)


def copy_project(target):
    target.mkdir(parents=True, exist_ok=True)
    for name in PROJECT_FILES:
        shutil.copy(ROOT / name, target)
    for name in PROJECT_FOLDERS:
        if (ROOT / name).exists():
            shutil.copytree(ROOT / name, target / name)
    return target


def demo_delivery(domain, target):
    return Path(shutil.copytree(ROOT / "seeds" / "demo" / domain, target))


def edit(path, old, new):
    text = path.read_text()
    assert old in text, f"{old!r} is not in {path}"
    path.write_text(text.replace(old, new, 1))


def read_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


MARTS = "select table_name from information_schema.tables where table_schema = 'marts' order by 1"


def fingerprints(database):
    return {
        mart: one(database, f"select count(*), bit_xor(hash(t)) from marts.{mart} as t")
        for (mart,) in query(database, MARTS)
    }
