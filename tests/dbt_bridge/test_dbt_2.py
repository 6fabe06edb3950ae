"""The package parses on the 2.0 alpha, whose Jinja is not Python's. A build might download drivers."""

import pytest

from consumers import HOOKS, make_consumer
from support import ROOT, copy_project, run

DBT = ROOT / ".venv" / "dbt-2.0" / "bin" / "dbt"
QUIET = {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false", "DBT_DISABLE_VERSION_CHECK": "true"}

pytestmark = pytest.mark.skipif(not DBT.exists(), reason="`make test` installs dbt-core 2.0")


def test_this_project_parses(tmp_path):
    done = run(DBT, "parse", cwd=copy_project(tmp_path), env=QUIET)

    assert done.returncode == 0, done.stdout + done.stderr


def test_a_project_that_installs_the_package_parses(tmp_path, repository):
    share = {"column_name": "day", "period": "day", "max_change": "12.5%"}
    bounded = {"column_name": "id"}
    tests = [
        {"vouch.no_swings": {"arguments": share}},
        {"vouch.required": {"arguments": bounded, "config": {"limit": 5, "error_if": ">= 5"}}},
    ]
    files = {
        "models/m.sql": "select {{ vouch.parse('id', 'money') }} as id, day from nowhere",
        "models/_.yml": {"models": [{"name": "m", "data_tests": tests}]},
    }
    done = run(DBT, "parse", cwd=make_consumer(tmp_path, repository, files, **HOOKS), env=QUIET)

    assert done.returncode == 0, done.stdout + done.stderr
