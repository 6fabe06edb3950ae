"""From unknown files to a gated warehouse, as a user goes."""

import json
import shutil
from decimal import Decimal

import pytest

from consumers import make_project
from support import DEMO_TIME, copy_project, dbt, one, query, run, vouch
from unknown_files import rental_rows, write_csv, write_hire


def build(project, *arguments, exits=0):
    """From inside the project, with no option that names it."""
    done = vouch("build", "--as-of", DEMO_TIME, "--json", *arguments, cwd=project)
    assert done.returncode == exits, done.stdout + done.stderr
    results = json.loads(done.stdout)["results"]
    return {r["check_name"]: r["tier"] for r in results if r["status"] == "fail"}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A new project, which has published the first 280 rentals."""
    folder = tmp_path_factory.mktemp("hire")
    write_hire(folder / "data", rental_rows(280))
    done = vouch("add", "--data", "data", "--domain", "hire", "--project-dir", "new", cwd=folder)
    assert done.returncode == 0, done.stderr
    (folder / "output.txt").write_text(done.stdout)
    build(folder / "new", "--data", folder / "data")
    return folder / "new"


@pytest.fixture
def project(published, tmp_path):
    return shutil.copytree(published, tmp_path / "new", symlinks=True)


def test_it_says_what_it_guessed_and_the_next_command(published):
    output = (published.parent / "output.txt").read_text()

    assert "marts.fct_rentals: 280 rows from 2026-07-01_rentals_export.csv" in output
    assert "event time  started_at" in output
    assert output.endswith("Next, run `vouch build --data data --project-dir new`.\n")


def test_the_marts_hold_the_files_values(published):
    database, rows = published / "warehouse/published.duckdb", list(rental_rows(280))
    total = sum(Decimal(row[5].removesuffix(" €").replace(",", ".")) for row in rows)

    assert query(
        database,
        """select sum(price), max(price_pct), count_if(helmet), count("order"), bool_and(is_verified)
        from marts.fct_rentals""",
    ) == [
        (
            total,
            Decimal("12.5"),
            sum(row[7] == "Yes" for row in rows),
            sum(row[8] != "n/a" for row in rows),
            True,
        )
    ]
    assert one(database, "select min(started_at) from marts.fct_rentals") == (
        "2026-05-01 13:00:00",
    )
    assert one(database, "select min(customer_no), min(zip) from marts.dim_customers") == (
        "0001",
        "01001",
    )


def test_the_files_pass_lint_and_coverage(published):
    linted, covered = run("sqlfluff", "lint", ".", cwd=published), vouch("coverage", cwd=published)

    assert linted.returncode == 0, linted.stdout
    assert covered.returncode == 0, covered.stdout


def test_every_check_is_proved(project):
    done = vouch("prove", "--json", "--project-dir", project)

    assert done.returncode == 0, done.stdout
    assert all(f["caught_by"] for f in json.loads(done.stdout)["faults"] if f["is_mart"])


def test_newer_rows_publish_and_the_bad_ones_are_shown(project, tmp_path):
    rows = list(rental_rows(400))
    rows[300][5], rows[301][5], rows[302][1] = "12,345 €", "lots", "9999"
    write_hire(tmp_path / "data", [*rows, rows[303], rows[304][:3]], day="2026-08-01")

    build(project, "--data", tmp_path / "data")

    database = project / "warehouse/published.duckdb"
    flagged = "select rental_id, quality_issue_reason from marts.fct_rentals where not is_verified"
    assert sorted(query(database, flagged)) == [
        ("R-00302", "UNREADABLE_VALUE+MISSING_VALUE"),
        ("R-00303", "UNKNOWN_CUSTOMER_NO"),
    ]
    assert one(database, "select price from marts.fct_rentals where rental_id = 'R-00301'") == (
        "12.3450",
    )
    assert one(
        database,
        "select accepted_rows, quarantined_rows from quality.ledger where source_table = 'rentals'",
    ) == ("400", "2")


def test_prices_in_cents_are_held_until_the_delta_is_withdrawn(project, tmp_path):
    rows = [[*row[:5], row[5].replace(",", ""), *row[6:]] for row in rental_rows(340)][280:]
    write_hire(tmp_path / "data", rows)

    failed = build(project, "--data", tmp_path / "data", "--delta", exits=3)
    withdrawn = vouch("withdraw", 2, "--by", "me", "--reason", "cents", "--project-dir", project)
    build(project)

    assert failed["fct_rentals_new_rows_alike"] == "pause"
    assert withdrawn.returncode == 0, withdrawn.stderr
    # The warehouse knows its project.
    status = vouch("status", "--json", "--warehouse", project / "warehouse", cwd=tmp_path)
    assert [d["state"] for d in json.loads(status.stdout)["deliveries"]] == [
        "published",
        "withdrawn",
    ]


def test_a_cut_export_is_held_and_builds_go_on_once_it_is_waived(project, tmp_path):
    data = write_hire(tmp_path / "data", rental_rows(280))
    lines = (data / "Customers.csv").read_text().splitlines(keepends=True)
    (data / "Customers.csv").write_text("".join(lines[:20]))

    failed = build(project, "--data", data, exits=3)
    vouch("waive", "--all", "--by", "me", "--reason", "they left", cwd=project)
    build(project)
    build(project)

    assert failed["dim_customers_rows_kept"] == "pause"
    assert "stg_hire__rentals_rules_steady" in failed


def test_an_export_that_has_lost_its_oldest_rows_is_held(project, tmp_path):
    data = write_hire(tmp_path / "data", list(rental_rows(290))[10:])

    assert build(project, "--data", data, exits=3)["fct_rentals_rows_kept"] == "pause"


def test_a_second_domain_joins_the_project(project, tmp_path):
    write_csv(tmp_path / "data/customers.csv", ["id", "company"], [[1, "Acme"]])
    before = files_in(project / "models")

    done = vouch("add", "--data", tmp_path / "data", "--domain", "repair", cwd=project)
    build(project, "--data", tmp_path / "data")

    assert done.returncode == 0, done.stderr
    assert before.items() <= files_in(project / "models").items()
    assert one(
        project / "warehouse/published.duckdb",
        "select (select count(*) from marts.dim_customers), company from marts.dim_repair_customers",
    ) == ("40", "Acme")


def test_vouchs_own_project_takes_a_new_domain_and_keeps_its_demo(tmp_path):
    own, data = copy_project(tmp_path / "own"), write_hire(tmp_path / "data", rental_rows(100))
    before = files_in(own)

    done = vouch("add", "--data", data, "--domain", "hire", cwd=own)
    assert done.returncode == 0, done.stderr
    assert before.items() <= files_in(own).items()
    build(own, "--data", data)

    assert one(
        own / "warehouse/published.duckdb", "select count(*) from marts.dim_hire_customers"
    ) == ("40",)
    demo = dbt(own, "ls", "--warn-error-options", "{error: all}")
    assert demo.returncode == 0, demo.stdout
    assert "hire" not in demo.stdout


@pytest.mark.parametrize(
    ("domain", "message"),
    [
        ("hire", "has the domain hire already"),
        ("again", "Customers.csv feeds hire.customers already"),
        ("../up", "--domain is a name"),
    ],
)
def test_a_refusal_changes_nothing(published, domain, message):
    before = files_in(published)

    done = vouch("add", "--data", published.parent / "data", "--domain", domain, cwd=published)

    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert files_in(published) == before


def test_a_file_in_the_way_of_a_new_project_stays(published, tmp_path):
    (tmp_path / "profiles.yml").write_text("mine")

    done = vouch(
        "add", "--data", published.parent / "data", "--domain", "hire", "--project-dir", tmp_path
    )

    assert "profiles.yml is in the way" in done.stderr
    assert files_in(tmp_path) == {tmp_path / "profiles.yml": b"mine"}


def test_a_project_with_a_database_of_its_own_is_refused(published, tmp_path):
    make_project(tmp_path, {})

    done = vouch("add", "--data", published.parent / "data", "--domain", "hire", cwd=tmp_path)

    assert done.returncode == 2
    assert "reads its sources from its own database" in done.stderr


def test_a_warehouse_takes_one_projects_deliveries(published, tmp_path):
    own = copy_project(tmp_path / "own")

    done = vouch("build", "--project-dir", own, "--warehouse", published / "warehouse")

    assert done.returncode == 2
    assert "belongs to hire_warehouse" in done.stderr


def test_an_unknown_file_is_pointed_to_add(project, tmp_path):
    write_csv(tmp_path / "data/weather.csv", ["day", "rain"], [["2026-01-01", 3]])

    done = vouch("build", "--data", tmp_path / "data", cwd=project)

    assert done.returncode == 2
    assert "`vouch add`" in done.stderr
