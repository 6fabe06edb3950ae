"""An item is added to a list, however the list is written, and nothing else moves."""

from pathlib import Path

import pytest

from vouch.core.errors import Refusal
from vouch.core.yaml_edits import append

CASES = {
    "empty file": ("", "k:\n  - a: 1\n"),
    "only comments": ("# why", "# why\nk:\n  - a: 1\n"),
    "missing key": ("x:   'y'  # z\n\n# end\n", "x:   'y'  # z\n\n# end\nk:\n  - a: 1\n"),
    "no last line end": ("x: y", "x: y\nk:\n  - a: 1\n"),
    "document markers": ("---\nx: y\n...\n", "---\nx: y\nk:\n  - a: 1\n...\n"),
    "no value": ("k: # none\nx: y\n", "k: # none\n  - a: 1\nx: y\n"),
    "no value, last": ("k:", "k:\n  - a: 1\n"),
    "null": ("k: ~ # none\n", "k: [{a: 1}] # none\n"),
    "text": ('k: "b" # why\nx: y\n', 'k:\n  - "b" # why\n  - a: 1\nx: y\n'),
    "text on the next line": ("k: # why\n    b\n", "k: # why\n  - b\n  - a: 1\n"),
    "block of text": ("k: |\n  b\n  c\n\nx: y\n", "k:\n- |\n  b\n  c\n- a: 1\n\nx: y\n"),
    "list": (
        "k:\n    - b # why\n\n# next\nx: y\n",
        "k:\n    - b # why\n    - a: 1\n\n# next\nx: y\n",
    ),
    "list without indent": ("k:\n- b: 1\n  c:\nx: y\n", "k:\n- b: 1\n  c:\n- a: 1\nx: y\n"),
    "list after a comment": ("k:\n  # - c\n  - [b]\n", "k:\n  # - c\n  - [b]\n  - a: 1\n"),
    "list that ends in a block": ("k:\n  - >\n    b\nx: y\n", "k:\n  - >\n    b\n  - a: 1\nx: y\n"),
    "flow list": ("k: [b, 'c',] # why\n", "k: [b, 'c', {a: 1},] # why\n"),
    "empty flow list": ("k: []\n", "k: [{a: 1}]\n"),
    "flow file": ('{"x": 1}', '{"x": 1, k: [{a: 1}]}'),
    "flow file with text": ("{k: b}", "{k: [b, {a: 1}]}"),
    "repeated key": ("k: [b]\nk: [c]\n", "k: [b]\nk: [c, {a: 1}]\n"),
    "anchors elsewhere": ("x: &x [é]\ny: *x\nk: [b]\n", "x: &x [é]\ny: *x\nk: [b, {a: 1}]\n"),
}


@pytest.mark.parametrize("case", CASES)
def test_only_the_item_is_added(case):
    before, after = CASES[case]

    assert append(Path("f.yml"), before, "k", "a: 1") == after


@pytest.mark.parametrize("case", [case for case in CASES if "\n" in CASES[case][0]])
def test_a_file_from_windows_stays_one(case):
    before, after = ("\ufeff" + text.replace("\n", "\r\n") for text in CASES[case])

    assert append(Path("f.yml"), before, "k", "a: 1") == after


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x: &shared [b]\nk: *shared\n", "anchor. Add this yourself"),
        ("k: [b\n", "not valid YAML"),
        ("- b\n", "must hold `name: value` lines"),
    ],
)
def test_what_cannot_be_edited_safely_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        append(Path("f.yml"), text, "k", "a: 1")
