"""A model's tests go into its entry, however the user wrote that."""

from pathlib import Path

import pytest

from vouch.core.errors import Refusal
from vouch.core.yaml_edits import add_tests

TEST = ["# Why.", "- t:", "    name: n"]
CASES = {
    "no file": (
        "",
        "models:\n  - name: m\n    data_tests:\n      # Why.\n      - t:\n          name: n\n",
    ),
    "no models": (
        "version: 2 # last\n",
        "version: 2 # last\nmodels:\n  - name: m\n    data_tests:\n      # Why.\n      - t:\n          name: n\n",
    ),
    "no entry, and the file's habit": (
        "models:\n- name: a\n  tests: [x]\n\n# Sources\nsources: []\n",
        "models:\n- name: a\n  tests: [x]\n- name: m\n  tests:\n    # Why.\n    - t:\n        name: n\n\n# Sources\nsources: []\n",
    ),
    "above the columns": (
        "models:\n  - name: m\n    description: |\n      Two\n      lines\n\n    # Its columns\n    columns:\n      - name: c\n",
        "models:\n  - name: m\n    description: |\n      Two\n      lines\n    data_tests:\n      # Why.\n      - t:\n          name: n\n\n    # Its columns\n    columns:\n      - name: c\n",
    ),
    "the old key": (
        "models:\n  - name: m\n    tests:\n    - x  # mine\n  - name: z\n    data_tests: []\n",
        "models:\n  - name: m\n    tests:\n    - x  # mine\n    # Why.\n    - t:\n        name: n\n  - name: z\n    data_tests: []\n",
    ),
    "an empty key": (
        "models:\n  - name: m\n    data_tests:\n    description: d",
        "models:\n  - name: m\n    data_tests:\n      # Why.\n      - t:\n          name: n\n    description: d",
    ),
    "a flow list": (
        "models:\n  - name: m\n    data_tests: [x] # mine\n",
        "models:\n  - name: m\n    data_tests: [x, {t: {name: n}}] # mine\n",
    ),
    "a flow entry": (
        "models: [{name: m}]\n",
        "models: [{name: m, data_tests: [{t: {name: n}}]}]\n",
    ),
    "Windows": (
        "\ufeffmodels:\r\n  - name: m",
        "\ufeffmodels:\r\n  - name: m\r\n    data_tests:\r\n      # Why.\r\n      - t:\r\n          name: n\r\n",
    ),
    "a value that is shared": (
        "x: &d text\nmodels:\n  - name: m\n    description: *d\n  - name: z\n",
        "x: &d text\nmodels:\n  - name: m\n    description: *d\n    data_tests:\n      # Why.\n      - t:\n          name: n\n  - name: z\n",
    ),
}


@pytest.mark.parametrize(("before", "after"), CASES.values(), ids=CASES)
def test_only_the_tests_are_added(before, after):
    assert add_tests(Path("f.yml"), before, "m", [TEST]) == after


def test_a_list_that_another_model_shares_is_refused():
    text = "models:\n  - name: m\n    data_tests: &both [x]\n  - name: z\n    data_tests: *both\n"

    with pytest.raises(Refusal, match=r"(?s)f.yml cannot be edited.*under m,\ndata_tests:\n# Why"):
        add_tests(Path("f.yml"), text, "m", [TEST])
