"""The README's three ways in, run as written, with a local repository for this one's URL.

The dependencies are not downloaded again: an empty environment borrows those of the tests. It takes
the command from `pip install`, and stands in for the `.venv` that `make build` would fill.
"""

import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

from consumers import git, make_project
from guides import BLOCK, Reader
from support import ROOT, demo_delivery, one

README = (ROOT / "README.md").read_text()
DEMO, ADOPTION, FILES = (block for language, block in BLOCK.findall(README) if language == "sh")
SHOP = {"models/marts/orders.sql": "select id, 20 + id % 7 as amount from range(100) as t (id)"}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """The working tree, as a repository."""
    folder = tmp_path_factory.mktemp("origin")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git(folder, "init", "--initial-branch", "main")
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Base")
    # An older pip takes no URL without a host.
    return f"file://localhost{folder}"


def follow(block, reader, url, **options):
    commands = block.replace("<this repository's URL>", url)
    reader.follow(f"```sh\n{commands}```", **options)


@pytest.fixture(scope="module")
def adopted(tmp_path_factory, url):
    """The environment and the project of a reader who took the second way."""
    environment, project = tmp_path_factory.mktemp("venv"), tmp_path_factory.mktemp("shop")
    venv.create(environment, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (environment / "bin/pip").write_text('#!/bin/sh\nexec python -m pip "$@"\n')
    (environment / "bin/pip").chmod(0o755)
    make_project(project, SHOP)

    follow(ADOPTION, Reader(project, environment / "bin"), url)

    assert (packages / "vouch").is_dir()
    return environment, project


def test_gate_your_dbt_project(adopted):
    assert one(adopted[1] / "warehouse/published.duckdb", "select count(*) from orders") == ("100",)


def test_try_the_demo(adopted, url, tmp_path):
    def fill_the_environment(command):
        if command.startswith("git clone"):
            (tmp_path / "vouch/.venv").symlink_to(adopted[0])
            (tmp_path / "vouch/.venv/.installed").touch()

    follow(DEMO, Reader(tmp_path, programs=tmp_path), url, after_each=fill_the_environment)

    assert "warehouse-demo/report.html" in README
    assert (tmp_path / "vouch/warehouse-demo/report.html").is_file()


def test_start_from_files(adopted, url, tmp_path):
    demo_delivery("crm", tmp_path / "my-export")

    follow(FILES, Reader(tmp_path, adopted[0] / "bin"), url)

    published = tmp_path / "shop/warehouse/published.duckdb"
    assert int(one(published, "select count(*) from marts.fct_opportunities")[0]) > 90


def test_the_commands_that_test_vouch_exist():
    for target in ("test", "quick"):
        assert f"`make {target}`" in README
        subprocess.run(["make", "--dry-run", target], cwd=ROOT, check=True, capture_output=True)
