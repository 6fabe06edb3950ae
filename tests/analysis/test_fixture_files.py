import pytest

from vouch.analysis.fixtures import read_fixtures
from vouch.core.errors import Refusal

GOOD = "- {check: a, given: {m: [{x: 1}]}, findings: []}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD + "- {check: b, given: {}}", "At #2 findings: Field required"),
        ("- {check: a, given: {m: [1]}, findings: []}", "At #1 given m rows #1: "),
        ("- {check: a, given: {m: {x: 1}}, findings: []}", "At #1 given m x: "),
        ("check: a", "must be a list of fixtures"),
        ("- [", "is not valid YAML"),
    ],
)
def test_a_mistake_in_a_fixture_is_placed(tmp_path, text, message):
    (tmp_path / "m.yml").write_text(text)

    with pytest.raises(Refusal, match=message):
        read_fixtures([tmp_path / "m.yml"])
