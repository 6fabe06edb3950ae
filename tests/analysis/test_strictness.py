"""Which changes to a check's settings make it weaker."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import query
from vouch.analysis.review.code import canonical
from vouch.analysis.review.conditions import implies
from vouch.analysis.review.strictness import Rank, rank

# Each is a kind, a setting, a stricter value and a weaker one.
ORDERED = [
    ("not_null", "severity", "error", "warn"),
    ("not_null", "tier", "stop", "pause"),
    ("not_null", "where", None, "id > 5"),
    ("not_null", "where", "id > 5", "id > 5 and is_paid"),
    ("not_null", "where", "id > 5", "id >= 7"),
    ("not_null", "where", "a or b", "a"),
    ("not_null", "error_if", "!= 0", "> 10"),
    ("not_null", "warn_if", ">=3", ">3"),
    ("not_null", "limit", None, 100),
    ("accepted_values", "values", ["a"], ["a", "b"]),
    ("not_accepted_values", "values", ["a", "b"], ["a"]),
    ("accepted_range", "min_value", 0, -1),
    ("accepted_range", "min_value", 0, None),
    ("accepted_range", "max_value", "9", 10),
    ("accepted_range", "inclusive", False, True),
    ("in_range", "min", date(2020, 1, 1), "'2019-06-01'"),
    ("in_range", "exclusive", True, False),
    ("in_range", "allow_null", None, True),
    ("in_range", "tolerance", None, "1%"),
    ("in_range", "tolerance", 0.01, "2%"),
    ("in_range", "tolerated", 5, None),
    ("in_range", "action", "quarantine", "note"),
    ("required", "columns", ["a", "b"], ["a"]),
    ("required", "at_least", None, "99%"),
    ("unique_key", "columns", ["a"], ["a", "b"]),
    ("same_rows", "columns", None, ["a"]),
    ("same_rows", "exclude", None, ["a"]),
    ("reconciles", "within", 0, "0.5%"),
    ("recency", "interval", 1, 7),
    ("holds", "expression", "a > 0 and b > 0", "a > 0"),
    ("expression_is_true", "expression", "> 0", ">= 0"),
    ("comparison", "derived", [], ["amount"]),
    ("comparison", "money", ["amount"], []),
    ("comparison", "threshold vanished", 0.01, 0.05),
    ("source freshness", "error_after in minutes", 60, None),
]


@pytest.mark.parametrize(("kind", "setting", "strict", "weak"), ORDERED)
def test_one_way_is_weaker_and_the_other_stricter(kind, setting, strict, weak):
    assert rank(kind, setting, strict, weak) is Rank.WEAKER
    assert rank(kind, setting, weak, strict) is Rank.STRICTER


@pytest.mark.parametrize(
    ("kind", "setting", "old", "new"),
    [
        ("accepted_values", "values", ["a", "b"], ["b", "a"]),
        ("not_null", "error_if", "!= 0", ">0"),
        ("not_null", "where", "A and b", "(b)\n AND a -- both"),
        ("in_range", "tolerance", "1%", 0.01),
        ("singular", "sql", "SELECT 1 {{ ref('m') }}", '-- Why.\nselect 1 {{ref("m")}}'),
    ],
)
def test_another_spelling_is_the_same(kind, setting, old, new):
    assert rank(kind, setting, old, new) is Rank.SAME


@pytest.mark.parametrize(
    ("kind", "setting", "old", "new"),
    [
        ("accepted_values", "values", ["a", "b"], ["a", "c"]),
        ("accepted_range", "max_value", 10, "other_column"),
        ("in_range", "tolerance", 3, "1%"),
        ("in_range", "tolerance", "1%", "1% of amount"),
        ("holds", "expression", "a = b", "abs(a - b) < 1"),
        ("holds", "expression", "a = 'X'", "a = 'x'"),
        ("not_null", "fail_calc", "count(*)", "count(*) - 5"),
        ("value_set", "values", ["a", "b"], ["a"]),
        ("singular", "sql", "select 1 where a\nor b", "select 1 where a -- or b"),
    ],
)
def test_what_cannot_be_ranked_is_not_taken_for_stricter(kind, setting, old, new):
    assert rank(kind, setting, old, new) is rank(kind, setting, new, old) is Rank.UNKNOWN


def test_the_arguments_of_a_projects_own_test_are_not_guessed_at():
    assert rank("mine", "max", 10, 5, is_known=False) is Rank.UNKNOWN
    assert rank("mine", "severity", "warn", "error", is_known=False) is Rank.STRICTER


def test_jinja_in_a_sql_comment_still_counts():
    assert canonical("select 1 -- {{ a() }}") != canonical("select 1 -- {{ b() }}")


CONDITIONS = st.recursive(
    st.builds(
        "{} {} {}".format,
        st.sampled_from("ab"),
        st.sampled_from(["<", "<=", ">", ">=", "="]),
        st.integers(-1, 1),
    ),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner),
    max_leaves=4,
)
NUMBERS = "(select unnest([-2, -1, -0.5, 0, 0.5, 1, 2, null]))"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(CONDITIONS, CONDITIONS)
def test_an_implication_holds_on_every_row(first, second):
    if implies(first, second):
        rows = f"from {NUMBERS} as x (a), {NUMBERS} as y (b)"
        assert query(None, f"{rows} where {first} and ({second}) is not true") == []
