"""`expect` holds a delivery to the figures that its sender states."""

import pytest
from loader_kit import HEADER, A, B, C, Scratch

FILES = {"orders_1.csv": HEADER + A + B + "Total,,1220.40,\n", "orders_2.csv": HEADER + C}


def expecting(figures):
    return {"vouch.yml": f"orders: {{expect: {figures}}}"}


def test_the_figures_cover_every_part_and_no_totals_row(tmp_path):
    report = Scratch(tmp_path).load(FILES | expecting("{rows: 3, totals: {amount: 1228.65}}"))

    assert len(report.delivery.files) == 2


@pytest.mark.parametrize("is_loaded", [False, True])
def test_a_mismatch_is_refused_with_both_figures(tmp_path, is_loaded):
    scratch = Scratch(tmp_path)
    if is_loaded:
        scratch.load(FILES)

    message = scratch.refusal(FILES | expecting("{rows: 4, totals: {amount: 1228.66}}"))

    assert "4 rows, but found 3; and a total of 1228.66 in amount, but found 1228.65" in message


@pytest.mark.parametrize(
    ("figures", "files", "message"),
    [
        ("{rows: 1}", {"order_items.csv": "id,price\nA,1"}, "1 rows, but found 0"),
        ("{totals: {amount: 5}}", {"orders.csv": HEADER + "A,,five,"}, "found 0 and 1 unreadable"),
        ("{totals: {city: 5}}", FILES, "unknown key 'city'"),
        ("{rows: 1.200}", FILES, "'1.200' is not a count"),
    ],
)
def test_figures_that_cannot_be_met_are_refused(tmp_path, figures, files, message):
    assert message in Scratch(tmp_path).refusal(files | expecting(figures))
