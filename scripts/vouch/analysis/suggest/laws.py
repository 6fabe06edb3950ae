"""Learns laws from each table's older rows, and keeps those that its newer rows obey too."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import get_args

from vouch.analysis.suggest.breaches import Breaches
from vouch.analysis.suggest.guesses import identities, keys, numbers, presence, texts, times
from vouch.analysis.suggest.guesses.guess import Guess, is_nearly_all
from vouch.analysis.suggest.guesses.reconciliations import reconciliations
from vouch.analysis.suggest.guesses.references import references, worth_profiling
from vouch.analysis.suggest.profile import SUPPORT, Profile
from vouch.analysis.suggest.spelling import shortened, snake_case
from vouch.core.columns import folded
from vouch.core.diff import RESTRICTED
from vouch.core.suggestions import Law, LawKind, NearLaw, Study, Table
from vouch.engines.session import Session, SqlError

_GUESSES_A_QUERY = 100
_ROWS_SHOWN = 5
_LONGEST_RULE = 55
"""Leaves room for the prefix of a rule's flag."""


def find_laws(session: Session, tables: Sequence[Table], clock: datetime) -> dict[str, Study]:
    """It only reads."""
    by_name = {table.name: table for table in tables}
    profiles, studies = [], {}
    for table in worth_profiling(tables):
        try:
            profiles.append(Profile(session, table))
        except SqlError as error:
            studies[table.name] = Study(0, None, problem=str(error).splitlines()[0])
    for profile in profiles:
        profile.key, profile.near_key = keys.find_keys(profile, profiles)
    breaches = Breaches(session.engine, by_name, clock)
    for profile in (profile for profile in profiles if profile.table.is_studied):
        guesses = list(_guesses(profile, profiles, by_name, clock))
        studies[profile.table.name] = _Trial(profile, breaches).study(guesses)
    return studies


def named(laws: Sequence[Law]) -> list[Law]:
    """In the order of their kinds, and each with a name of its own."""
    taken: Counter[str] = Counter()
    found = []
    for law in sorted(laws, key=lambda law: get_args(LawKind).index(law.kind)):
        subject = law.columns if law.kind in ("key", "order", "lag") else law.columns[:1]
        name = law.name or snake_case("_".join([*map(folded, subject), law.kind]))
        name = f"column_{name}" if name[0].isdigit() else name
        taken[name] += 1
        name += f"_{taken[name]}" if taken[name] > 1 else ""
        found.append(replace(law, name=shortened(name, _LONGEST_RULE)))
    return found


def _guesses(
    profile: Profile, profiles: list[Profile], tables: Mapping[str, Table], clock: datetime
) -> Iterator[Guess]:
    if not profile.rows:
        return
    yield from keys.keys(profile)
    yield from keys.sequences(profile)
    yield from presence.required(profile)
    yield from references(profile, profiles)
    yield from texts.lists(profile, profiles)
    yield from texts.formats(profile)
    yield from numbers.signs(profile)
    yield from numbers.scales(profile)
    yield from identities.identities(profile)
    yield from presence.conditions(profile)
    yield from times.orders(profile)
    yield from times.horizons(profile, clock)
    yield from times.starts(profile)
    yield from reconciliations(profile, tables)


class _Trial:
    """Puts a table's guesses to all its rows."""

    def __init__(self, profile: Profile, breaches: Breaches) -> None:
        self.profile, self.breaches, self.session = profile, breaches, profile.session

    def study(self, guesses: list[Guess]) -> Study:
        profile = self.profile
        study = Study(
            rows=profile.rows,
            event_time=profile.event_time.name if profile.event_time else None,
            key=tuple(one.name for one in profile.key),
            near_key=tuple(one.name for one in profile.near_key if not profile.key),
            personal=[one.name for one in profile.fields if one.is_personal],
            stages=[one.name for one in presence.stages(profile)],
        )
        settled, reported = set(), set()
        for guess, (judged, newer, failing) in self._counted(guesses):
            subject = guess.rivals or id(guess)
            if subject in settled or not judged:
                continue
            if failing is None:
                failing = self._failing(guess.law)
            if failing == 0:
                settled.add(subject)
                study.laws.append(self._with_evidence(guess.law, judged, newer))
            elif failing and subject not in reported and _is_near(guess, failing, judged):
                reported.add(subject)
                study.near_laws.append(NearLaw(guess.law, failing, judged, self._rows(guess.law)))
        # What is found in another table has the form of that table's key.
        referring = {law.columns for law in study.laws if law.kind == "reference"}
        study.laws = named(
            [law for law in study.laws if law.kind != "format" or law.columns not in referring]
        )
        return study

    def _counted(self, guesses: list[Guess]) -> Iterator[tuple[Guess, tuple[int, int, int | None]]]:
        for start in range(0, len(guesses), _GUESSES_A_QUERY):
            yield from self._in_one_scan(guesses[start : start + _GUESSES_A_QUERY])

    def _in_one_scan(self, guesses: list[Guess]) -> list[tuple[Guess, tuple[int, int, int | None]]]:
        """The rows that each judges, the newer among them, and its failures if a row can tell."""
        counts = []
        for guess in guesses:
            breaks = self.breaches.condition(guess.law)
            counts += [
                f"count(*) filter (where {guess.judges})",
                f"count(*) filter (where ({guess.judges}) and vouch_is_newer)",
                f"count(*) filter (where {breaks})" if breaks else "null",
            ]
        rows = f"select *, {self.profile.is_newer} as vouch_is_newer from {self.profile.source}"
        try:
            found = self.session.execute(f"select {', '.join(counts)} from ({rows}) as aged")
        except SqlError:
            # A guess that the engine cannot work out, as when a product overflows, is no law.
            halves = guesses[: len(guesses) // 2], guesses[len(guesses) // 2 :]
            return [
                entry for half in halves if len(guesses) > 1 for entry in self._in_one_scan(half)
            ]
        figures = found.tuples[0]
        return [(guess, figures[3 * n : 3 * n + 3]) for n, guess in enumerate(guesses)]

    def _failing(self, law: Law) -> int | None:
        profile = self.profile
        if (
            law.kind == "key"
            and profile.distinct(*(profile[c] for c in law.columns)) == profile.rows
        ):
            return 0
        try:
            return int(
                self.session.value(f"select count(*) from ({self.breaches.query(law)}) as found")
            )
        except SqlError:
            return None

    def _with_evidence(self, law: Law, judged: int, newer: int) -> Law:
        order = self.profile.order
        held = f"holds on {judged:,} {'row' if judged == 1 else 'rows'}"
        if newer and order:
            held = f"holds on {judged - newer:,} older and {newer:,} newer rows, by {order.name}"
        return replace(law, evidence="; ".join(filter(None, [held, law.evidence])))

    def _rows(self, law: Law) -> list[dict[str, str | None]]:
        profile = self.profile
        key = profile.key or profile.near_key
        fields = list(dict.fromkeys([*key, *(profile[name] for name in law.columns)]))
        texts = ", ".join(f"left(cast({one.sql} as text), 80)" for one in fields)
        order = ", ".join(str(position + 1) for position in range(len(fields)))
        query = f"select {texts} from ({self.breaches.query(law)}) as found order by {order}"
        return [
            {
                one.name: RESTRICTED if one.hides(text) else one.column.shown(text)
                for one, text in zip(fields, row, strict=True)
            }
            for row in self.session.execute(f"{query} limit {_ROWS_SHOWN}").tuples
        ]


def _is_near(guess: Guess, failing: int, judged: int) -> bool:
    # Every copy of a repeated key fails, and it was proposed because few repeat.
    is_few = guess.law.kind == "key" or is_nearly_all(judged - failing, judged) or failing == 1
    return guess.is_finding and judged >= SUPPORT and is_few
