"""`vouch init`, on projects as their teams keep them."""

import json
import shutil
import stat
import subprocess

import pytest
import yaml

from consumers import git, make_project, write
from support import BIN, ROOT, dbt, edit, query, run, vouch
from vouch import __version__
from vouch.core.errors import Refusal
from vouch.core.project import Project
from vouch.dbt_bridge import package
from vouch.workflows.init import initialise

PROJECT = """\
# The shop.
name:    shop
profile: shop
clean-targets: [target, deps]
packages-install-path: "{{ env_var('SHOP_DEPS', 'deps') }}"

on-run-end: "create table if not exists hooked as select 1"  # for the auditors
"""
FILES = {
    "dbt_project.yml": PROJECT,
    "profiles.yml": "shop: {target: dev, outputs: {dev: {type: duckdb, path: shop.duckdb}}}",
    "packages.yml": "packages:\n    - local: \"{{ env_var('SHOP_TOOLS', 'tools') }}\"  # ours\n",
    ".gitignore": "deps/\ntarget/\nlogs/\n*.duckdb\n.user.yml",
    "tools/dbt_project.yml": "name: tools",
    "models/orders.sql": "select 1 as id",
    "models/_.yml": {
        "models": [{"name": "orders", "columns": [{"name": "id", "data_tests": ["unique"]}]}]
    },
}
HUB = {"package": "dbt-labs/dbt_utils", "version": [">=1.0.0", "<2.0.0"]}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def init(folder, with_workflow=False):
    return initialise(Project.at(folder), with_workflow=with_workflow)


def settings(file):
    return yaml.safe_load(file.read_text())


@pytest.fixture(scope="module")
def adopted(tmp_path_factory):
    """A working project after `vouch init --github`, with what that printed."""
    folder = tmp_path_factory.mktemp("repository") / "analytics"
    write(folder, FILES)
    git(folder.parent, "init")
    assert dbt(folder, "deps").returncode == 0
    command = [BIN / "vouch", "init", "--github"]
    done = subprocess.run(command, cwd=folder, umask=0o022, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    git(folder.parent, "add", "--all")
    git(folder.parent, "commit", "--message", "Add vouch")
    return folder, done.stdout


@pytest.fixture
def shop(tmp_path):
    return make_project(tmp_path / "shop", {})


def test_it_adds_to_the_files_and_shows_what(adopted):
    folder, printed = adopted

    assert (
        (folder / "dbt_project.yml").read_text()
        == PROJECT.replace('on-run-end: "', 'on-run-end:\n  - "')
        + '  - "{{ vouch.record_quality(results) }}"\non-run-start:\n  - "{{ vouch.open_quality() }}"\n'
    )
    assert (folder / "packages.yml").read_text() == FILES[
        "packages.yml"
    ] + "    - local: vouch_package\n"
    assert (folder / ".gitignore").read_text() == FILES[".gitignore"] + "\n/warehouse/\n"
    assert "Changed packages.yml\n  +     - local: vouch_package\n" in printed


def test_what_it_writes_is_readable_by_the_team(adopted):
    folder, _ = adopted
    written = [
        *(folder / "vouch_package").rglob("*"),
        folder / "macros",
        folder / "macros/vouch_gate.sql",
    ]

    assert {stat.S_IMODE(path.stat().st_mode) for path in written} == {0o644, 0o755}


def test_a_second_run_changes_nothing(adopted):
    folder, _ = adopted
    before = contents(folder.parent)

    done = vouch("init", "--github", "--json", "--project-dir", folder)

    assert json.loads(done.stdout) == {"files": [], "steps": [], "notes": []}
    assert contents(folder.parent) == before


def test_dbt_builds_at_once_with_both_hooks(adopted):
    folder, _ = adopted

    done = dbt(folder, "build")

    assert done.returncode == 0, done.stdout
    assert query(folder / "shop.duckdb", "select verdict from quality.runs, hooked") == [
        ("passed",)
    ]


def test_a_clone_installs_the_package_and_keeps_its_lock(adopted, tmp_path):
    folder, _ = adopted
    git(tmp_path, "clone", folder.parent, "clone")
    clone = tmp_path / "clone/analytics"
    assert not [path for path, text in contents(clone).items() if bytes(folder.parent) in text]

    done = dbt(clone, "deps")

    assert "Updating lock file" not in done.stdout
    assert (clone / "deps/vouch").resolve() == clone / "vouch_package"


def test_the_workflow_is_valid_and_runs_in_the_projects_folder(adopted):
    workflow = adopted[0].parent / ".github/workflows/vouch.yml"

    checked = run("check-jsonschema", "--builtin-schema", "vendor.github-workflows", workflow)

    assert checked.returncode == 0, checked.stdout
    assert settings(workflow)["jobs"]["gate"]["defaults"]["run"]["working-directory"] == "analytics"


def test_a_build_installs_the_package_again_after_a_clean(shop):
    with pytest.raises(Refusal, match="Run `vouch init`"):
        package.require(Project.at(shop))
    assert "a fresh clone now needs `dbt deps`" in init(shop).notes[0]
    shutil.rmtree(shop / "dbt_packages")

    package.require(Project.at(shop))

    assert package.version_in(shop / "dbt_packages/vouch") == __version__
    assert (shop / ".gitignore").read_text() == "/dbt_packages/\n/warehouse/\n"


def test_packages_stay_in_dependencies_yml_and_none_is_fetched(shop):
    write(shop, {"dependencies.yml": {"packages": [HUB]}})

    done = init(shop)

    assert settings(shop / "dependencies.yml") == {"packages": [HUB, {"local": "vouch_package"}]}
    assert not (shop / "packages.yml").exists()
    assert any("Run `dbt deps`" in note for note in done.notes)


def test_a_lock_that_was_out_of_date_is_left_to_dbt(shop):
    lock = "packages: []\nsha1_hash: abc\n"
    write(shop, {"packages.yml": {"packages": [HUB]}, "package-lock.yml": lock})

    init(shop)

    assert (shop / "package-lock.yml").read_text() == lock


@pytest.mark.parametrize(
    "entry",
    [
        {"git": "{{ env_var('URL') }}", "subdirectory": "macros/vouch"},
        {"revision": "main", "git": "https://example.com/team/vouch.git"},
        {"local": str(ROOT / "macros/vouch")},
    ],
)
def test_a_project_that_has_the_package_only_gains_the_rest(shop, entry):
    write(shop, {"packages.yml": {"packages": [entry]}})

    init(shop)

    assert settings(shop / "packages.yml") == {"packages": [entry]}
    assert not (shop / "vouch_package").exists()
    assert package.missing_hooks(Project.at(shop)) == []


def test_a_hook_that_calls_vouch_through_a_macro_is_not_doubled(tmp_path):
    macro = "{% macro finish(results) %}{{ vouch.record_quality(results) }}{% endmacro %}"
    hooks = {"on-run-start": "{# vouch.open_quality() #}", "on-run-end": "{{ finish(results) }}"}
    make_project(tmp_path, {"macros/finish.sql": macro}, **hooks)

    init(tmp_path)

    found = settings(tmp_path / "dbt_project.yml")
    assert (len(found["on-run-start"]), found["on-run-end"]) == (2, hooks["on-run-end"])


def test_an_older_copy_is_upgraded_and_a_newer_one_is_kept(shop):
    init(shop)
    current, copy = contents(shop), shop / "vouch_package"
    edit(copy / "dbt_project.yml", __version__, "0.0.9")
    write(copy, {"sql/dropped_since.sql": ""})
    with pytest.raises(Refusal, match=r"version 0\.0\.9 of the package"):
        package.require(Project.at(shop))

    assert "Replaced version 0.0.9" in init(shop).steps[0]
    assert contents(shop) == current

    edit(copy / "dbt_project.yml", __version__, "10.0.0")
    with pytest.raises(Refusal, match="Upgrade the command"):
        init(shop)


def test_a_copy_with_other_macros_is_refused_but_not_one_with_other_line_ends(shop):
    init(shop)
    macro = shop / "vouch_package/gate/verdict.sql"
    macro.write_bytes(macro.read_bytes().replace(b"\n", b"\r\n"))
    package.require(Project.at(shop))

    macro.write_text("")

    with pytest.raises(Refusal, match="Run `vouch init` to replace it"):
        package.require(Project.at(shop))


def test_a_folder_of_warehouses_is_kept_out_of_git(shop):
    write(shop, {"warehouse/prod/warehouse.json": "{}"})

    init(shop)

    assert "/warehouse/\n" in (shop / ".gitignore").read_text()


def test_a_target_on_which_the_hooks_would_fail_is_named(shop):
    write(shop, {"profiles.yml": "shop: {outputs: {dev: {type: duckdb}, prod: {type: bigquery}}}"})

    assert "does not run on bigquery" in init(shop).notes[0]


def test_what_is_the_projects_own_stays(shop):
    own = {
        "macros/tests.sql": "{% macro default__get_test_sql() %}{% endmacro %}",
        "warehouse/orders.sql": "select 1",
        ".github/workflows/vouch.yml": "name: ours",
    }
    write(shop, own)

    notes = " ".join(init(shop, with_workflow=True).notes)

    assert {name: (shop / name).read_text() for name in own} == own
    assert not (shop / "macros/vouch_gate.sql").exists()
    assert "warehouse" not in (shop / ".gitignore").read_text()
    assert "overrides get_test_sql" in notes and "--warehouse" in notes


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"vouch_package/mine.sql": "select 1"}, "not a copy that `vouch init` made"),
        ({"packages.yml": "packages: dbt_utils"}, "must be a list"),
        ({"dbt_project.yml": "name: shop\nx: &x [a]\non-run-end: *x"}, "Add this yourself"),
        ({"profiles.yml": "shop: {outputs: {dev: {type: snowflake}}}"}, "not run on snowflake"),
        ({"dbt_project.yml": ""}, "has no name"),
        ({"dbt_project.yml": "name: vouch"}, "in your dbt project"),
    ],
)
def test_a_refusal_changes_nothing(shop, files, cause):
    write(shop, files)
    before = contents(shop)

    with pytest.raises(Refusal, match=cause):
        init(shop)

    assert contents(shop) == before
