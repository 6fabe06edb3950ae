import pytest

from vouch.core.errors import Refusal
from vouch.core.settings import read_addresses
from vouch.core.warehouse import Warehouse


@pytest.mark.parametrize(("text", "days"), [("", None), ("quarantine_payload_days: 0", 0)])
def test_the_days_that_quarantine_keeps_text(tmp_path, text, days):
    (tmp_path / "settings.yml").write_text(text)

    assert Warehouse(tmp_path).payload_days() == days


@pytest.mark.parametrize(
    "text", ["days: 3", "- 3", "[", *(f"quarantine_payload_days: {v}" for v in (-1, "true", 1.5))]
)
def test_any_other_setting_is_refused(tmp_path, text):
    (tmp_path / "settings.yml").write_text(text)

    with pytest.raises(Refusal, match="has one setting"):
        Warehouse(tmp_path).payload_days()


def test_an_owner_has_one_address_or_several(tmp_path):
    (tmp_path / "notifications.yml").write_text("{finance: a, 7: [b, c]}")

    assert read_addresses(tmp_path / "notifications.yml") == {"finance": ["a"], "7": ["b", "c"]}


@pytest.mark.parametrize("text", ["- hunter2", "a: {hunter2: 1}", "hunter2:", "a: [hunter2"])
def test_a_mistake_among_the_addresses_quotes_none(tmp_path, text):
    (tmp_path / "notifications.yml").write_text(text)

    with pytest.raises(Refusal, match="must map each owner") as refusal:
        read_addresses(tmp_path / "notifications.yml")
    assert "hunter2" not in str(refusal.value)
