"""Decides whether a new table holds events, and what its mart declares for the comparison."""

from dataclasses import replace

from vouch.analysis.design import vocabulary
from vouch.analysis.suggest import names
from vouch.core.drafts import Draft
from vouch.core.sql import identifier
from vouch.engines.session import Session

_LEAST_FILLED = 0.5
_HEADLINES = ("total", "amount", "revenue", "sales", "value", "price")
_EXTRAS = frozenset(["unit", "tax", "vat", "discount", "freight", "shipping", "fee", "tip"])


def declared(session: Session, draft: Draft, typed: str) -> Draft:
    money = _money(draft)
    is_about_things = vocabulary.holds_things(draft.name)
    event_time = None if is_about_things else _event_time(session, draft, typed)
    refers = bool(draft.parents) or any(f.is_id and [f.name] != [*draft.key] for f in draft.fields)
    draft = replace(
        draft,
        money=money,
        event_time=event_time,
        is_fact=bool(event_time or (money and refers and not is_about_things)),
    )
    draft = replace(draft, moving=_moving(session, draft, typed))
    return replace(draft, has_late_rows=_has_late_rows(session, draft, typed))


def _money(draft: Draft) -> list[str]:
    """The row's own amount first. A balance is left for the comparison to learn."""

    def rank(name: str) -> tuple[bool, int]:
        places = (n for n, word in enumerate(_HEADLINES) if word in names.words(name))
        return names.has(name, _EXTRAS), next(places, len(_HEADLINES))

    money = [field.name for field in draft.fields if field.currency]
    lasting = [name for name in money if not vocabulary.is_running_total(name)]
    if vocabulary.holds_things(draft.name):
        return sorted(filter(vocabulary.is_tariff, lasting), key=rank)
    # With no other amount beside it, what was paid is the amount.
    return sorted(lasting or [name for name in money if "paid" in names.words(name)], key=rank)


def _moving(session: Session, draft: Draft, typed: str) -> list[str]:
    """The amounts that are 0 until some time is filled, and so are set later in a row's life."""
    times = [f.name for f in draft.fields if f.kind in ("date", "timestamp")]

    def awaits(amount: str, time: str) -> bool:
        is_zero = f"bool_and({identifier(amount)} = 0)"
        return bool(
            session.value(f"select {is_zero} from {typed} where {identifier(time)} is null")
        )

    return [amount for amount in draft.money if any(awaits(amount, time) for time in times)]


def _event_time(session: Session, draft: Draft, typed: str) -> str | None:
    """The time that most rows have, and that comes first in a row's life."""
    found = []
    for field in draft.fields:
        if field.kind in ("date", "timestamp") and vocabulary.may_be_an_event(field.name):
            time = identifier(field.name)
            filled, usual = session.execute(
                f"select count({time}) / greatest(count(*), 1), median(epoch({time})) from {typed}"
            ).tuples[0]
            if filled >= _LEAST_FILLED:
                is_start = names.has(field.name, names.BEGINNING)
                found.append((filled < 0.9, not is_start, usual, field.name))
    return min(found)[-1] if found else None


def _has_late_rows(session: Session, draft: Draft, typed: str) -> bool:
    """Only a log in the order of its one time, with every amount known, shows none."""
    if not (draft.event_time and draft.money):
        return False
    times = [field for field in draft.fields if field.kind in ("date", "timestamp")]
    if len(times) > 1 or draft.parents or draft.moving:
        return True
    time = identifier(draft.event_time)
    is_unknown = " or ".join(f"{identifier(name)} is null" for name in draft.money)
    is_late = f"{time} < lag({time}) over (order by _row_id) or {is_unknown}"
    return bool(session.value(f"select bool_or(late) from (select {is_late} as late from {typed})"))
