"""Whether a new value of one of a check's settings makes it stricter or weaker."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from enum import Enum
from typing import Any

from vouch.analysis.review.code import canonical
from vouch.analysis.review.conditions import implies


class Rank(Enum):
    SAME = "same"
    STRICTER = "stricter"
    WEAKER = "weaker"
    UNKNOWN = "unknown"


Covers = Callable[[Any, Any], bool]
"""Whether a check with the first value finds everything that one with the second finds."""

_COMPARISONS = {
    ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le,
    "=": operator.eq, "!=": operator.ne, "<>": operator.ne,
}  # fmt: skip


def rank(kind: str, setting: str, old: Any, new: Any, *, is_known: bool = True) -> Rank:
    """`is_known` says that the arguments of this kind of check mean what their names suggest."""
    if _plain(old) == _plain(new):
        return Rank.SAME
    covers = _OF_EVERY_CHECK.get(setting)
    if is_known and not covers:
        covers = _BY_KIND.get(setting, {}).get(kind) or _BY_NAME.get(setting.partition(" ")[0])
    if not covers:
        return Rank.UNKNOWN
    if covers(new, old):
        return Rank.SAME if covers(old, new) else Rank.STRICTER
    return Rank.WEAKER if covers(old, new) else Rank.UNKNOWN


def members(value: Any) -> list[str]:
    """A list, a mapping or one value, as texts that are equal when the values are."""
    if isinstance(value, dict):
        return [f"{name}: {item}" for name, item in value.items()]
    return (
        [str(item) for item in value]
        if isinstance(value, list)
        else [str(value)] * (value is not None)
    )


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, date) else value


def _in_order(*values: object) -> Covers:
    """From the weakest to the strictest."""
    return lambda a, b: a in values and b in values and values.index(a) >= values.index(b)


def _bound(is_stricter: Callable[[Any, Any], bool], *, absent_is_strictest: bool = False) -> Covers:
    def covers(a: Any, b: Any) -> bool:
        if a is None or b is None:
            return (a is None) == absent_is_strictest
        (unit, first), (other_unit, second) = _quantity(a), _quantity(b)
        is_comparable = unit and other_unit and (unit == other_unit or 0 in (first, second))
        return bool(is_comparable and is_stricter(first, second))

    return covers


def _quantity(value: Any) -> tuple[str | None, Any]:
    """Its unit, which is None for SQL, and its size."""
    text = str(value).strip().strip("'")
    if number := re.fullmatch(r"([-+]?[0-9.]+(?:e[-+]?[0-9]+)?)\s*(%?)( of amount)?", text):
        with suppress(ValueError):
            return f"number{number[3] or ''}", float(number[1]) / (100 if number[2] else 1)
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        return "instant" if moment.tzinfo else "time", moment
    return None, None


def _tolerance(covers: Covers) -> Covers:
    """A count of rows and a share of them cannot be compared."""

    def is_count(value: Any) -> bool:
        return "%" not in str(value) and (_quantity(value)[1] or 0) >= 1

    return lambda a, b: covers(a, b) and (not (a and b) or is_count(a) == is_count(b))


def _more(a: Any, b: Any) -> bool:
    return set(members(a)) >= set(members(b))


def _fewer(a: Any, b: Any) -> bool:
    return _more(b, a)


def _more_or_all(a: Any, b: Any) -> bool:
    return not a or (bool(b) and _more(a, b))


def _wider(a: Any, b: Any) -> bool:
    """Of two conditions that choose the rows to judge."""
    return not a or implies(str(b or "true"), str(a))


def _fails_sooner(a: Any, b: Any) -> bool:
    """Of two conditions on the number of failures."""
    found = [re.fullmatch(r"\s*([<>=!]+)\s*([0-9]+)\s*", str(condition)) for condition in (a, b)]
    parsed = [(_COMPARISONS[f[1]], int(f[2])) for f in found if f and f[1] in _COMPARISONS]
    if len(parsed) < 2:
        return _same_code(a, b)
    (first, x), (second, y) = parsed
    counts = {max(limit + step, 0) for limit in (0, x, y) for step in (-1, 0, 1)}
    return all(first(count, x) for count in counts if second(count, y))


def _same_code(a: Any, b: Any) -> bool:
    return canonical(str(a)) == canonical(str(b))


def _declared(a: Any, b: Any) -> bool:
    return not b or a == b


def _each_threshold(a: Any, b: Any) -> bool:
    return a.keys() == b.keys() and all(
        _LOWER(limit, b[column][name]) for column in a for name, limit in a[column].items()
    )


_HIGHER, _LOWER = _bound(operator.ge), _bound(operator.le)
_LOWER_OR_NONE = _bound(operator.le, absent_is_strictest=True)
_HIGHER_OR_NONE = _bound(operator.ge, absent_is_strictest=True)


def _named(covers: Covers, names: str) -> dict[str, Covers]:
    return dict.fromkeys(names.split(), covers)


_OF_EVERY_CHECK: dict[str, Covers] = {
    "severity": _in_order("warn", "error"),
    "tier": _in_order("go", "pause", "stop"),
    "where": _wider,
    "limit": _HIGHER_OR_NONE,
    **_named(_fails_sooner, "error_if warn_if"),
    **_named(_same_code, "sql fail_calc"),
}
_BY_NAME: dict[str, Covers] = {
    "action": _in_order("note", "flag", "quarantine"),
    "selector": lambda a, _: a is None,
    "gaps": lambda _, b: b == "allowed",
    "tolerance": _tolerance(_LOWER_OR_NONE),
    "tolerated": _tolerance(_LOWER),
    "thresholds": _each_threshold,
    **_named(_HIGHER, "min min_value min_minutes"),
    **_named(_HIGHER_OR_NONE, "at_least precision round"),
    **_named(_LOWER, "max max_value max_minutes at_most max_change within_minutes"),
    **_named(_LOWER, "warn_after error_after spread sigma_threshold"),
    **_named(_LOWER_OR_NONE, "within grace_minutes min_rows tolerance_percent threshold"),
    **_named(lambda a, b: bool(a or not b), "exclusive strictly exactly in_order through_clock"),
    **_named(lambda a, b: bool(b or not a), "inclusive allow_null allow_empty learn late_rows"),
    **_named(_wider, "when row_condition from_condition"),
    **_named(_more, "constraints rows money missing_values conditions amounts"),
    **_named(_more_or_all, "compare_columns"),
    **_named(_fewer, "exclude exclude_columns moving derived combination_of_columns superseded"),
    **_named(_declared, "grain event_time"),
}
_BY_KIND: dict[str, dict[str, Covers]] = {
    "values": _named(_fewer, "accepted_values in_set")
    | _named(_more, "not_accepted_values not_in_set"),
    "value_set": _named(_fewer, "expect_column_values_to_be_in_set")
    | _named(_fewer, "expect_column_distinct_values_to_be_in_set")
    | _named(_more, "expect_column_values_to_not_be_in_set"),
    "columns": _named(_more, "required has_columns all_different")
    | _named(_fewer, "unique_key")
    | _named(_more_or_all, "same_rows"),
    "column_list": _named(_fewer, "expect_compound_columns_to_be_unique"),
    "interval": _named(_LOWER, "recency expect_row_values_to_have_recent_data"),
    "expression": _named(
        lambda a, b: implies(str(a), str(b)), "holds expression_is_true expression_between"
    ),
}
