"""What an engine must give, and what happens on one that gives nothing."""

import re

import pytest

from support import ROOT
from vouch.core.errors import Refusal
from vouch.dbt_bridge.macros import Macros

FOLDER = ROOT / "macros" / "vouch" / "engines"
ENGINES = ("duckdb", "postgres", "spark")
DISPATCHED = set(re.findall(r"dispatch\('(\w+)'", (FOLDER / "dispatch.sql").read_text()))
MANUAL = (ROOT / "docs" / "engines.md").read_text()


@pytest.mark.parametrize("engine", ENGINES)
def test_one_file_holds_every_macro_and_entry_of_an_engine(engine):
    macros = re.findall(rf"macro {engine}__(\w+)", (FOLDER / f"{engine}.sql").read_text())

    assert set(macros) == DISPATCHED
    assert Macros(engine=engine)._dialect().keys() == Macros()._dialect().keys()


def test_the_manual_describes_every_macro_and_entry():
    described = set(re.findall(r"^\| `(\w+)", MANUAL, re.M))

    assert described == DISPATCHED | Macros()._dialect().keys()


def test_an_unknown_engine_is_told_which_macros_to_write():
    with pytest.raises(Refusal, match="the target is snowflake") as refusal:
        Macros(engine="snowflake").surrogate_key(["id"])

    assert set(re.findall(r"snowflake__(\w+)", str(refusal.value))) == DISPATCHED
