"""The merge gate's summary."""

import pytest

from vouch.core.checks import Result
from vouch.core.review import CheckChange, Failure, Problem, Review
from vouch.present.markdown import blockers, summarise


def failure(name, message):
    row = {"check_name": name, "relation": "m", "status": "error", "tier": "stop"}
    return Failure(Result.from_row(row | {"verdict": "stopped", "examples": [("", message)]}), None)


def test_text_stays_text_and_has_no_colour():
    message = "\x1b[31m<b>a|b</b>\x1b[0m\n@team [x](https://example.com)"

    summary = summarise(Review(new_failures=[failure("c", message)]))

    assert r"| \<b\>a\|b\</b\> @<!-- -->team \[x\](https://<!-- -->example.com) |" in summary
    assert "\x1b" not in summary


def test_a_huge_review_fits_a_comment_and_keeps_its_order():
    review = Review(
        new_failures=[failure(f"check_{n}", "é|" * 5000) for n in range(2000)],
        problems=[Problem(f"model_{n}", "x" * 5000) for n in range(2000)],
        check_changes=[CheckChange(f"weak_{n}", "m", f"{n} " * 500, True) for n in range(2000)],
        old_gaps=[(f"model_{n}", "owner") for n in range(2000)],
    )

    summary = summarise(review)

    assert len(summary.encode()) < 65_536
    assert [line for line in summary.splitlines() if line.startswith("#")] == [
        "## vouch: blocked",
        "### New failures",
        "### Problems",
        "### Weakened checks",
        "### Already in the base, and not blocking",
    ]
    assert "The change weakens 2,000 checks." in summary


@pytest.mark.parametrize(
    "message",
    [
        "Runtime Error in model m\n  Conversion Error: Could not convert string 'Ann's secret' to INT32",
        'Database Error in model m\n  invalid input syntax for type integer: "secret"',
        'Database Error in model m\n  new row violates check constraint "c"\n  DETAIL: Failing row contains (secret).',
        'Database Error in model m\n  value "secret" is out of range for type integer',
    ],
)
def test_an_error_does_not_quote_the_data(message):
    review = Review(new_failures=[failure("c", message)])

    said = summarise(review) + str(blockers(review))

    assert "Error in model m" in said
    assert "secret" not in said
