"""`vouch --help`, and each command's own."""

import shlex
import subprocess
import sys

import pytest

from support import ROOT, vouch
from vouch.cli import help
from vouch.cli.arguments import parser

SHARED_MODULES = {"__init__", "answer", "arguments", "help", "junit", "main"}
COMMANDS = sorted({path.stem for path in ROOT.glob("scripts/vouch/cli/*.py")} - SHARED_MODULES)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_examples_that_it_accepts(command, capsys):
    examples = help.examples(command)

    with pytest.raises(SystemExit):
        parser().parse_args([command, "--help"])

    own_help = capsys.readouterr().out
    assert examples[0] in parser().format_help()
    for example in examples:
        assert example in own_help
        assert parser().parse_args(shlex.split(example)[1:]).command == command


def test_with_no_command_the_overview_is_shown_and_fits_80_columns():
    done = vouch()

    assert (done.returncode, done.stdout) == (2, "")
    assert "Resolve a held build:\n  explain " in done.stderr
    assert max(map(len, done.stderr.splitlines())) <= 80


def test_help_loads_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "vouch", "--help"]

    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr

    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "vouch.cli.help" in loaded
    assert not loaded & {"dbt", "duckdb", "jinja2", "pyarrow", "yaml"}
