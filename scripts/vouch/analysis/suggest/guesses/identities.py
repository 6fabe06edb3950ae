"""Arithmetic that ties a row's numbers together."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from vouch.analysis.suggest.guesses.guess import NEARLY, Guess, guess
from vouch.analysis.suggest.profile import SUPPORT, Field, Profile
from vouch.analysis.suggest.spelling import in_sql

_CENT = 0.01
_EXACT = 1e-7
_DIFFERENT_CASES = 8
_WITNESSES = (1.0, 2.718, 7.389, 20.09, 54.6)
"""The weights of the few rows whose sum tells cheaply whether a formula is worth trying."""
_UNITS = (12, 100, 1000, 60, 24, 7, 52, 365, 3600, 1024)
"""Factors between units. Any other, such as a rate of tax, holds only until it is changed."""
_LONG_FORMULAS_AMONG = 16


@dataclass(frozen=True)
class _Formula:
    sql: str
    work_out: Callable[..., float]
    terms: tuple[Field, ...]
    is_rounded: bool = False


@dataclass(frozen=True)
class _Fit:
    within: float
    """How far apart the two sides may be."""
    misses: int


def identities(profile: Profile) -> Iterator[Guess]:
    measures = profile.having(lambda one: one.is_measure and len(one.counts) > 1)
    witnesses = [_Witnesses(measures, rows) for rows in _fullest_rows(measures)]
    exact: list[set[Field]] = []
    copies: set[Field] = set()
    near: list[tuple[set[Field], Guess]] = []
    for formula in _formulas(measures):
        if copies.intersection(formula.terms):
            continue
        for result in dict.fromkeys(one for some in witnesses for one in some.equal_to(formula)):
            fields = {result, *formula.terms}
            if result in formula.terms or result in copies or _follows(fields, exact):
                continue
            if not (fit := _fit(result, formula)):
                continue
            found = _identity(profile, result, formula, fit.within)
            if fit.misses:
                near.append((fields, found))
                continue
            exact.append(fields)
            # A column in other units would repeat every formula of its original.
            copies.update([result] if len(formula.terms) == 1 else [])
            yield found
    # A formula that lacks a term which is nearly always 0 is no finding.
    known = list(exact)
    for fields, found in near:
        if not any(fields <= others for others in known) and not _follows(fields, known):
            known.append(fields)
            yield found
    yield from _parts(profile, measures, known)


def _follows(fields: set[Field], known: list[set[Field]]) -> bool:
    """Whether a formula among these columns would only say another one again."""
    return any(len(others & fields) >= min(len(others), 3) for others in known)


def _formulas(measures: list[Field]) -> Iterator[_Formula]:
    """The simplest first."""
    for one in measures:
        yield _Formula("{}", lambda a: a, (one,))
    for one in measures:
        for unit in _UNITS:
            yield _Formula(f"{{}} * {unit}", float(unit).__mul__, (one,))
    for pair in combinations(measures, 2):
        yield _Formula("{} + {}", lambda a, b: a + b, pair)
        yield _Formula("{} * {}", lambda a, b: a * b, pair, is_rounded=True)
    few = measures[:_LONG_FORMULAS_AMONG]
    for three in combinations(few, 3):
        yield _Formula("{} + {} + {}", lambda a, b, c: a + b + c, three)
    for pair in combinations(few, 2):
        for third in (one for one in few if one not in pair):
            terms = (*pair, third)
            yield _Formula("{} + {} - {}", lambda a, b, c: a + b - c, terms)
            yield _Formula("{} * {} - {}", lambda a, b, c: a * b - c, terms, True)
            yield _Formula("{} * {} + {}", lambda a, b, c: a * b + c, terms, True)
            yield _Formula("{} * {} * (1 - {})", lambda a, b, c: a * b * (1 - c), terms, True)
    for pair in permutations(few, 2):
        yield _Formula("{} * (1 - {})", lambda a, b: a * (1 - b), pair, True)
        yield _Formula("{} * (1 + {})", lambda a, b: a * (1 + b), pair, True)


class _Witnesses:
    """Trying every formula on every row would take minutes on a wide table."""

    def __init__(self, measures: list[Field], rows: Sequence[int]) -> None:
        values = {one: [one.sample[row] for row in rows] for one in measures}
        self.values = {one: found for one, found in values.items() if None not in found}
        self.fields = sorted(self.values, key=lambda one: _weighted(self.values[one]))
        self.sums = [_weighted(self.values[one]) for one in self.fields]

    def equal_to(self, formula: _Formula) -> list[Field]:
        if not all(term in self.values for term in formula.terms):
            return []
        columns = [self.values[term] for term in formula.terms]
        total = _weighted(list(map(formula.work_out, *columns)))
        slack = 1.01 * _CENT * sum(_WITNESSES) + _EXACT * abs(total)
        low, high = bisect_left(self.sums, total - slack), bisect_right(self.sums, total + slack)
        return self.fields[low:high]


def _weighted(values: Sequence[float]) -> float:
    return sum(map(float.__mul__, _WITNESSES, values))


def _fullest_rows(measures: list[Field]) -> list[list[int]]:
    """Two sets, so that one bad row hides nothing."""
    rows = range(len(measures[0].sample) if measures else 0)
    fullest = sorted(rows, key=lambda row: sum(not one.sample[row] for one in measures))
    size = len(_WITNESSES)
    return [fullest[:size], fullest[size : 2 * size]] if len(fullest) >= SUPPORT else []


def _fit(result: Field, formula: _Formula) -> _Fit | None:
    """None if the sample does not bear the formula out."""
    misses = judged = rounded = 0
    cases = set()
    for value, *terms in zip(result.sample, *(one.sample for one in formula.terms), strict=True):
        if value is None or None in terms:
            continue
        judged += 1
        gap = abs(value - formula.work_out(*terms))
        if gap > 1.01 * _CENT:
            misses += 1
            if misses > 3 + 2 * NEARLY * judged:
                return None
        elif all(terms) and abs(value) >= 10 * _CENT:
            cases.add(tuple(terms))
            rounded += gap > _EXACT
    varies = all(len(set(column)) > 1 for column in zip(*cases, strict=True))
    if judged < SUPPORT or misses > NEARLY * judged or len(cases) < _DIFFERENT_CASES or not varies:
        return None
    kinds = {one.column.kind for one in (result, *formula.terms)}
    is_inexact = rounded or "float" in kinds or (formula.is_rounded and kinds != {"integer"})
    # A little over a cent, since a float's cent is not exactly one.
    return _Fit((0.011 if "float" in kinds else _CENT) if is_inexact else 0, misses)


def _identity(profile: Profile, result: Field, formula: _Formula, within: float) -> Guess:
    terms = [in_sql(one.name) for one in formula.terms]
    plain = formula.sql.format(*terms)
    if "*" in formula.sql and all(one.column.kind == "integer" for one in formula.terms[:2]):
        # A product of whole numbers could overflow their type, and an error is no finding.
        terms[0] = f"cast({terms[0]} as decimal(38, 0))"
    worked_out, name = formula.sql.format(*terms), in_sql(result.name)
    expression = f"abs({name} - ({worked_out})) <= {within}" if within else f"{name} = {worked_out}"
    statement = f"{name} = {plain}{', to the cent' if within else ''}"
    arguments = {"expression": expression, "allow_null": True}
    return guess(profile, "identity", [result, *formula.terms], statement, "holds", arguments)


def _parts(profile: Profile, measures: list[Field], known: list[set[Field]]) -> Iterator[Guess]:
    """A part often reaches its whole and never passes it. A number that is only smaller is none."""
    for part, whole in permutations(measures[: 2 * _LONG_FORMULAS_AMONG], 2):
        if any({part, whole} <= fields for fields in known):
            continue
        pairs = [pair for pair in zip(part.sample, whole.sample, strict=True) if None not in pair]
        equal = [first for first, second in pairs if first == second]
        below = sum(first < second for first, second in pairs)
        is_bound = len(equal) + below == len(pairs) and len(set(equal)) >= 4
        if is_bound and min(sum(map(bool, equal)), below) >= max(SUPPORT, len(pairs) / 10):
            expression = f"{in_sql(part.name)} <= {in_sql(whole.name)}"
            arguments = {"expression": expression, "allow_null": True}
            yield guess(profile, "identity", [part, whole], expression, "holds", arguments)
