"""The GitHub workflows, as far as they can be tried without GitHub."""

import os
import re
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


def workflow(name):
    """YAML reads the key `on` as true."""
    read = yaml.safe_load((ROOT / ".github" / "workflows" / f"{name}.yml").read_text())
    return read[True], read["jobs"]


def test_every_required_check_reports_on_a_pull_request_from_a_fork():
    reporting = set()
    for path in WORKFLOWS:
        triggers, jobs = workflow(path.stem)
        reporting |= set(jobs) if "pull_request" in triggers else set()

    assert reporting >= {"static", "gate", "test"}


def test_the_daily_build_gets_each_secret_that_the_documented_addresses_name():
    documented = set(re.findall(r"\$\{(\w+)\}", (ROOT / "docs" / "gate.md").read_text()))
    build = workflow("freshness")[1]["rebuild"]["steps"][-1]

    assert documented
    assert build["env"] == {name: "${{ secrets." + name + " }}" for name in documented}


def test_a_job_on_main_that_times_out_is_reported():
    condition = workflow("main")[1]["report-failure"]["if"]

    assert condition.startswith("always() && ")
    assert re.findall(r"contains\(needs\.\*\.result, '(\w+)'\)", condition) == [
        "failure",
        "cancelled",
    ]


def test_no_action_is_of_a_release_for_node_20():
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}
    text = "".join(path.read_text() for path in ROOT.glob(".github/**/*.yml"))
    used = set(re.findall(r"uses: actions/([\w-]+)@v(\d+)", text))

    assert {name for name, _ in used} == set(first_on_node_24)
    assert [name for name, version in used if int(version) < first_on_node_24[name]] == []


@pytest.mark.parametrize(("weaker", "option"), [("", ""), ("yes", " --accept-weaker")])
def test_the_label_accepts_weaker_checks(tmp_path, weaker, option):
    triggers, jobs = workflow("merge-gate")
    command = jobs["gate"]["steps"][-1]["run"].replace(".venv/bin/vouch", "echo")
    environment = {
        "BASE": "abc",
        "WEAKER": weaker,
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
    }

    subprocess.run(["bash", "-c", command], env=os.environ | environment, check=True)

    assert (tmp_path / "summary").read_text() == f"gate --base abc{option}\n"
    assert "labels.*.name, 'accept-weaker'" in jobs["gate"]["env"]["WEAKER"]
    assert {"labeled", "unlabeled"} <= set(triggers["pull_request"]["types"])
