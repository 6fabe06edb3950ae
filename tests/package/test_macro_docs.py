"""Every public macro and argument is described in YAML, which is what `dbt docs` shows."""

import re

import pytest
import yaml

from support import ROOT

PACKAGE = ROOT / "macros" / "vouch"
SOURCE = "".join(path.read_text() for path in PACKAGE.rglob("*.sql"))
ARGUMENTS = {
    ("test_" if block == "test" else "") + name: re.findall(r"(?:^|,)\s*(\w+)", signature)
    for block, name, signature in re.findall(r"{% (macro|test) (\w+)\((.*?)\) -?%}", SOURCE, re.S)
    if not name.startswith("_") and "__" not in name
}
DESCRIBED = {
    macro["name"]: macro
    for path in PACKAGE.glob("*/**/*.yml")
    for macro in yaml.safe_load(path.read_text())["macros"]
}


def test_no_description_has_outlived_its_macro():
    assert DESCRIBED.keys() == ARGUMENTS.keys()


@pytest.mark.parametrize("name", ARGUMENTS)
def test_the_macro_and_each_argument_are_described(name):
    arguments = DESCRIBED[name].get("arguments", [])

    assert [argument["name"] for argument in arguments] == ARGUMENTS[name]
    assert all(entry["description"] for entry in [DESCRIBED[name], *arguments])
