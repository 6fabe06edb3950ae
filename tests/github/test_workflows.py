"""The GitHub workflows, as far as they can be tried without GitHub."""

import os
import subprocess

import pytest
import yaml

from support import ROOT, run

WORKFLOWS = sorted(ROOT.glob(".github/workflows/*.yml"))
FAKE_GH = """#!/bin/sh
echo "$1 $2 $3" >> "$CALLS"
[ "$2" = list ] && echo "$OPEN_ISSUE"
exit 0
"""


@pytest.mark.parametrize(
    ("schema", "files"),
    [("workflows", WORKFLOWS), ("actions", list(ROOT.glob(".github/actions/*/*.yml")))],
)
def test_they_match_githubs_schema(schema, files):
    done = run("check-jsonschema", "--builtin-schema", f"vendor.github-{schema}", *files)

    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("path", WORKFLOWS, ids=lambda path: path.name)
def test_tokens_only_read_and_no_expression_reaches_a_shell(path):
    workflow = yaml.safe_load(path.read_text())

    assert workflow["permissions"] == {"contents": "read"}
    for name, job in workflow["jobs"].items():
        assert "permissions" not in job or name == "report-failure"
        needs = job.get("needs", [])
        assert set([needs] if isinstance(needs, str) else needs) <= set(workflow["jobs"])
        assert not any("${{" in step.get("run", "") for step in job["steps"])


@pytest.mark.parametrize(
    ("open_issue", "call"), [("", "issue create --title"), ("7", "issue comment 7")]
)
def test_a_failure_on_main_keeps_to_one_issue(tmp_path, open_issue, call):
    (tmp_path / "gh").write_text(FAKE_GH)
    (tmp_path / "gh").chmod(0o755)
    environment = {f"GITHUB_{name}": "x" for name in ("SHA", "SERVER_URL", "REPOSITORY", "RUN_ID")}
    environment |= {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "CALLS": str(tmp_path / "calls"),
        "OPEN_ISSUE": open_issue,
    }

    subprocess.run([ROOT / ".github/scripts/report-failure"], env=environment, check=True)

    calls = (tmp_path / "calls").read_text().splitlines()
    assert [made for made in calls if made.startswith("issue") and "list" not in made] == [call]
