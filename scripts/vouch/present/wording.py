"""Results as people read them, in the terminal and in the report.

A waiver matches a finding by its stored key and value, so these only change what is shown.
"""

import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from vouch.core.checks import Finding, Result, Status, Verdict
from vouch.core.outcome import is_fault_of_the_code
from vouch.core.progress import uncoloured
from vouch.present.figures import counted, duration, listed, number, quantity

_COUNTED = {
    **dict.fromkeys(["unique", "accepted_values", "value_set", "distribution"], "value"),
    **dict.fromkeys(["no_swings", "no_anomalies", "no_missing_periods"], "period"),
    **dict.fromkeys(["has_columns", "has_values", "schema_unchanged"], "column"),
    **dict.fromkeys(["metric", "row_count", "fresh"], "group"),
    **dict.fromkeys(["unique_key", "first_of", "no_overlaps", "in_sequence", "no_outliers"], "row"),
    "closed_periods_unchanged": "period",
    "stays_steady": "column",
}
"""What each finding is, for the kinds of check whose scope does not tell."""
_FIGURES = {
    *("metric", "row_count", "distribution", "stays_steady", "no_swings", "no_anomalies"),
    *("reconciles", "conserves", "closed_periods_unchanged"),
}
"""The kinds whose findings hold figures. In any other, digits may be an id or a raw value."""
_ABOUT_ROWS = {"unique", "unique_key", "first_of", "rules_steady", "rows_kept", "values_kept"}
"""The kinds that judge a whole relation, and yet find what is wrong with some of its rows."""

_EXPECTED = "; expected "
_NUMBER = re.compile(
    r"(?:(at most|at least) |(?<![\w.:+-]))(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)(?![\w.:%-])"
)
_AGE = re.compile(r"([\d.]+) minutes")
_FINGERPRINT = re.compile(r"(?<=\.) #-?\d+$")
_ECHOES = re.compile(r" It also shows in (.*\))\.$")
_REPEATS = re.compile(r" \(\d+ times\)$")


def observed(result: Result) -> str:
    """Empty for a check that observed nothing."""
    if result.observed is None or result.kind == "unit_test":
        return ""
    return in_unit(result, result.observed)


def in_unit(result: Result, value: float) -> str:
    """Any value that this check observed, now or in an earlier run."""
    if result.is_measured:
        return quantity(value, result.unit)
    if result.action:
        return counted(value, "row")
    if not result.kind or (result.is_measured is None and result.scope == "aggregate"):
        return number(value)
    return counted(
        value, _COUNTED.get(result.kind, "finding" if result.scope == "aggregate" else "row")
    )


def finding(result: Result, found: Finding) -> str:
    key, value = found.finding_key, found.finding_value
    if is_fault_of_the_code(result):
        return uncoloured(str(found))
    if not key and not result.cell_names:
        sentences = _FINGERPRINT.sub("", value)
        return _ECHOES.sub(lambda echoes: _other_models(echoes[1], found.relation), sentences)
    if result.kind in ("fresh", "source_fresh"):
        value = _age(value)
    elif result.kind in _FIGURES:
        value = _figures(value, result.unit)
    elif key and result.cell_names:
        key_name, *names = result.cell_names
        key, value = f"{key_name} {key}".lstrip(), _named(value, names, is_own=not key_name)
    return ": ".join(filter(None, ["" if key == "all rows" else key, value]))


def _other_models(echoes: str, own: str) -> str:
    """Each echo is also a warning of its own, which has the details."""
    others = [name for name in re.findall(r"(?:^|\), )(\S+) \(", echoes) if name != own]
    return f" It also shows in {listed(list(dict.fromkeys(others)))}." if others else ""


def _age(value: str) -> str:
    latest, _, limit = value.partition(_EXPECTED)
    latest = f"the latest is {latest[:16]} UTC" if latest[:1].isdigit() else latest
    limit = _AGE.sub(lambda age: duration(float(age[1])), limit)
    return _EXPECTED.join(filter(None, [latest, limit]))


def _figures(value: str, unit: str | None) -> str:
    """With the fewest digits that keep different figures apart."""
    figures = {_bound(*found)[1] for found in _NUMBER.findall(value)}
    digits = next(
        (n for n in range(3, 17) if len({quantity(f, unit, n) for f in figures}) == len(figures)),
        None,
    )
    if digits is None or any(abs(figure) >= 2**53 for figure in figures):
        return value

    has_cents = any(abs(figure) > 1 and not figure.is_integer() for figure in figures)
    whole_amounts = (".00", ".0") if has_cents else (".00",)

    def rewritten(match: re.Match[str]) -> str:
        word, figure = _bound(match[1] or "", match[2])
        cents = ".00" if not unit and match[2].endswith(whole_amounts) else ""
        return f"{word} {quantity(figure, unit, digits)}{cents}".lstrip()

    return _NUMBER.sub(rewritten, value)


def _bound(word: str, text: str) -> tuple[str, float]:
    """A bound such as 0.009999999999 is how an inclusive limit says `under 0.01`."""
    figure = float(text)
    rounded = float(f"{figure:.3g}")
    if 0 < abs(rounded - figure) < abs(figure) * 1e-7:
        if word == "at most" and rounded > figure:
            return "under", rounded
        if word == "at least" and rounded < figure:
            return "over", rounded
    return word, figure


def _named(value: str, names: Sequence[str], *, is_own: bool) -> str:
    """The values were joined with commas. Where one holds a comma, the names go first."""
    repeats = found[0] if (found := _REPEATS.search(value)) else ""
    value = value.removesuffix(repeats)
    shown, mark, expected = value.rpartition(_EXPECTED) if is_own else (value, "", "")
    cells = shown.split(", ") if len(names) > 1 else [shown]
    if not (shown and names) or (is_own and (len(cells) != len(names) or "=" in shown)):
        return value + repeats
    if len(cells) != len(names):
        return f"({', '.join(names)}) {shown}{repeats}"
    named = ", ".join(f"{name} {cell}" for name, cell in zip(names, cells, strict=True))
    return named + mark + expected + repeats


def is_warning(result: Result) -> bool:
    """A note describes its rows, and warns of nothing."""
    return result.status is Status.FAIL and not result.blocks and result.action != "note"


def new_or_worse(results: Iterable[Result]) -> list[Result]:
    """The warnings that are new since the last publication, and then those that grew.

    Among each, rows that are set aside or at risk come first.
    """
    return sorted(
        (result for result in results if is_warning(result) and _is_news(result)),
        key=lambda r: (bool(r.published_observed), not r.action, -(r.observed or 0)),
    )


def _is_news(result: Result) -> bool:
    """A figure can be too low as well as too high, so any move of one is news."""
    now, before = result.observed or 0, result.published_observed
    return before is None or (now != before if result.is_measured else now > before)


@dataclass(frozen=True)
class Blocker:
    result: Result
    cause: Result | None = None
    """The blocker that this one is probably a symptom of."""

    @property
    def can_be_waived(self) -> bool:
        """Whether to advise it. A symptom is gone once its cause is mended.

        Waiving a missing source would leave all that is made from it empty.
        """
        return not (
            self.cause or is_fault_of_the_code(self.result) or is_missing_source(self.result)
        )


def blockers(results: Iterable[Result]) -> list[Blocker]:
    """Stops before pauses, causes before symptoms, and upstream before downstream."""
    found: list[Blocker] = []
    for result in sorted((result for result in results if result.blocks), key=_urgency):
        causes = (each.result for each in found if not each.cause)
        found.append(Blocker(result, next((c for c in causes if _explains(c, result)), None)))
    return sorted(found, key=lambda each: (_is_pause(each.result), bool(each.cause)))


def _urgency(result: Result) -> tuple[object, ...]:
    is_code = is_fault_of_the_code(result)
    place = len(result.upstream), result.relation, result.check_name
    causes = is_code, is_missing_source(result), _is_about_rows(result)
    return _is_pause(result), [not is_so for is_so in causes], place


def _is_pause(result: Result) -> bool:
    return result.verdict is not Verdict.STOPPED


def is_missing_source(result: Result) -> bool:
    """A source that has no rows has no age."""
    return (
        result.kind == "source_fresh" and result.status is Status.FAIL and result.observed is None
    )


def _is_about_rows(result: Result) -> bool:
    return result.scope in ("column", "row") or result.kind in _ABOUT_ROWS


def _explains(cause: Result, result: Result) -> bool:
    """Bad rows move the totals of their own relation, and of any made from the same sources.

    They also show in the comparison. Among its own pauses, that has already told the causes.
    A missing source explains all that is made from it.
    """
    if any(map(is_fault_of_the_code, (cause, result))):
        return False
    if is_missing_source(cause):
        return cause.relation in (result.relation, *result.upstream)
    is_related = bool({cause.relation, *cause.upstream} & {result.relation, *result.upstream})
    is_a_sum = result.kind in _FIGURES or result.kind == "closed_months_kept"
    is_an_echo = result.kind in ("rules_steady", "values_kept") and not _is_pause(cause)
    return is_related and _is_about_rows(cause) and (is_an_echo or is_a_sum)


@dataclass(frozen=True)
class Commands:
    """Command lines that work as pasted, once the words in capitals are filled in."""

    options: Sequence[str] = ()
    """Those that find the same project and warehouse."""

    def line(self, *words: str) -> str:
        return shlex.join(["vouch", *words, *self.options])

    def explain(self, result: Result) -> str:
        return self.line("explain", result.check_name)

    def waive(self, *results: Result) -> str:
        """With no results, all that block."""
        names = dict.fromkeys(result.check_name for result in results) or ["--all"]
        return self.line("waive", *names, "--by", "NAME", "--reason", "TEXT")

    def withdraw(self, delivery: int) -> str:
        return self.line("withdraw", str(delivery), "--by", "NAME", "--reason", "TEXT")
