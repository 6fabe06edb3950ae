"""The example project, and the reference page's examples, through a package installed from git."""

import os
import re
import shutil

import pytest
import yaml

from consumers import make_consumer, run_results, sql, write
from support import ROOT, SHARED, plain_dbt, vouch

REFERENCE = (ROOT / "docs" / "tests.md").read_text()
SECTIONS = dict(re.findall(r"^### (\w+)\n(.*?)(?=^##)", REFERENCE, re.M | re.S))
EXAMPLES = [yaml.safe_load(b)[0] for b in re.findall(r"```yaml\n(.*?)```", REFERENCE, re.S)]
DBT_UTILS = os.environ.get("DBT_UTILS") or next(map(str, SHARED.glob("dbt_utils")), None)


@pytest.fixture(scope="module")
def example(tmp_path_factory, repository, new_database):
    folder = tmp_path_factory.mktemp("example") / "consumer"
    shutil.copytree(ROOT / "examples" / "consumer", folder)
    if database := new_database():
        profile = {"target": "dev", "outputs": {"dev": database.output()}}
        write(folder, {"profiles.yml": {"shop": profile}})
    dbt_utils, package = yaml.safe_load((folder / "packages.yml").read_text())["packages"]
    if not DBT_UTILS:
        write(folder, {"packages.yml": {"packages": [package]}})
        shutil.rmtree(folder / "models" / "with_dbt_utils")
    elif DBT_UTILS != "hub":
        write(folder, {"packages.yml": {"packages": [{"local": DBT_UTILS}, package]}})
    assert dbt_utils["package"] == "dbt-labs/dbt_utils"
    environment = {"VOUCH_GIT_URL": repository.as_uri()}
    for command in ("deps", "build"):
        done = plain_dbt(folder, "--warn-error", command, env=environment)
        assert done.returncode == 0, done.stdout
    return folder, run_results(folder), environment


def test_it_gets_macros_only(example):
    folder, _, environment = example

    listed = plain_dbt(folder, "--quiet", "list", "--select", "package:vouch", env=environment)

    assert listed.stdout.strip() == ""
    assert not list((folder / "dbt_packages" / "vouch").rglob("*.csv"))


def test_the_hook_gives_it_the_quality_tables(example):
    def recorded(columns, table):
        return sorted(sql(example[0], f"select {columns} from {table}"))

    ledger = "received_rows, accepted_rows, quarantined_rows, superseded_rows, received_amount"
    totals = "total_amount, verified_amount, at_risk_amount"

    assert recorded("row_key, reason, amount", "quality.violations") == [
        ("3", "INVALID_CHANNEL", 36),
        ("4", "UNKNOWN_CUSTOMER_ID", 96),
    ]
    assert recorded(ledger, "quality.ledger") == [(5, 4, 1, 0, 336)]
    assert recorded(totals, "quality.totals") == [(300, 204, 96)]
    assert recorded("raw_payload::json ->> 'channel'", "quarantine.records") == [("fax",)]
    assert recorded("distinct owner", "quality.checks") == [("shop-data",)]


@pytest.mark.skipif(not DBT_UTILS, reason="dbt-utils is not in ../shared, and DBT_UTILS is not set")
def test_it_works_beside_dbt_utils(example):
    results = {name: r["status"] for name, r in example[1].items() if "revenue_by_channel" in name}

    assert sorted(results.values()) == ["pass", "pass", "success"]


def test_every_example_on_the_reference_page_passes(example):
    folder, _, environment = example
    write(folder, {"models/_models.yml": {"models": [{"name": "orders", "data_tests": EXAMPLES}]}})

    # The first run gives the tests against earlier runs their history.
    plain_dbt(folder, "test", "--select", "orders", env=environment)
    done = plain_dbt(folder, "--warn-error", "test", "--select", "orders", env=environment)

    assert done.returncode == 0, done.stdout
    assert len(run_results(folder)) > len(EXAMPLES) > 30


def test_the_reference_page_has_every_test_and_argument():
    source = "".join(path.read_text() for path in ROOT.glob("macros/vouch/checks/**/*.sql"))
    signatures = dict(re.findall(r"{% test (\w+)\((.*?)\) %}", source, re.S))

    assert SECTIONS.keys() == signatures.keys()
    for name, signature in signatures.items():
        assert f"- vouch.{name}" in SECTIONS[name]
        for argument in set(re.findall(r"(\w+)=[^']", signature + " ")) - {"column_name"}:
            assert f"`{argument}`" in SECTIONS[name], (name, argument)


def test_forgetting_the_subdirectory_says_so(tmp_path, repository):
    make_consumer(tmp_path, repository, {}, subdirectory=None)

    done = plain_dbt(tmp_path, "build")

    assert done.returncode != 0
    assert "add `subdirectory: macros/vouch`" in done.stdout


def test_vouch_report_reads_its_quality_tables(example):
    folder, _, environment = example

    done = vouch("report", "--project-dir", folder, env=environment)
    assert done.returncode == 0, done.stderr

    page = (folder / "report.html").read_text()
    assert all(text in page for text in ("300.00", "204.00", "UNKNOWN_CUSTOMER_ID"))
    assert "&#34;fax" not in page
