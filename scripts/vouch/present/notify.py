"""Tells owners when a check starts failing, and when it recovers."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from textwrap import shorten

from vouch.core import files
from vouch.core.checks import Result, Status, Tier
from vouch.core.errors import Refusal
from vouch.core.outcome import Outcome
from vouch.core.progress import say
from vouch.core.warehouse import Warehouse
from vouch.present.results import title
from vouch.present.sending import send

EVERYONE_ELSE = "default"
_LONGEST_TEXT = 500
_WEIGHTS = {tier: weight for weight, tier in enumerate(Tier, start=1)}
Told = dict[str, int]
"""The weight of each failure that an address has heard about."""


def notify(outcome: Outcome, warehouse: Warehouse) -> None:
    """Problems are reported, and change no verdict. A failed message is sent again next time."""
    if not warehouse.notifications.exists():
        return
    from vouch.core.settings import read_addresses

    try:
        addresses = read_addresses(warehouse.notifications)
        state = json.loads(warehouse.notified.read_bytes()) if warehouse.notified.exists() else {}
        for owner, position, url in _each_address(addresses):
            # Addresses hold secrets, so only their digests are kept.
            key = hashlib.sha256(f"{owner} {url}".encode()).hexdigest()
            results = [r for r in outcome.results if _addressee(r, addresses) == owner]
            before = state.get(key, {})
            entries, after = _changes(results, before)
            unsent = dict(entries)
            try:
                for check in send(url, f"vouch: the build {outcome.verdict}", entries):
                    del unsent[check]
            except Refusal as error:
                place = f"at address {position} in {warehouse.notifications}"
                say(f"Could not notify {owner} {place}. {error}")
            state[key] = {check: weight for check, weight in after.items() if check not in unsent}
            state[key] |= {check: before[check] for check in unsent if check in before}
        files.write_text(warehouse.notified, json.dumps(state))
    except (OSError, Refusal, ValueError) as error:
        say(f"Could not notify anyone: {error}")


def _each_address(addresses: dict[str, list[str]]) -> Iterator[tuple[str, int, str]]:
    for owner, urls in addresses.items():
        for position, url in enumerate(urls, start=1):
            yield owner, position, url


def _addressee(result: Result, addresses: dict[str, list[str]]) -> str:
    return result.owner if result.owner and result.owner in addresses else EVERYONE_ELSE


def _changes(results: Sequence[Result], before: Told) -> tuple[dict[str, str], Told]:
    """A check that was skipped, or had no data, has neither failed nor recovered."""
    entries, told = {}, dict(before)
    for result in results:
        key = f"{result.relation} {result.check_name}"
        if result.status in (Status.FAIL, Status.ERROR):
            told[key] = _WEIGHTS[Tier.STOP if result.status is Status.ERROR else result.tier]
            if told[key] > before.get(key, 0):
                label = "Error" if result.status is Status.ERROR else f"Failing ({result.tier})"
                entries[key] = _entry(label, result)
        elif result.status in (Status.PASS, Status.WAIVED) and told.pop(key, 0):
            label = "Recovered" if result.status is Status.PASS else "Waived"
            entries[key] = f"{label}: {result.check_name} on {result.relation}"
    return entries, told


def _entry(label: str, result: Result) -> str:
    description, remedy = (
        shorten(str(text), _LONGEST_TEXT) for text in (result.description, result.remedy)
    )
    return f"{label}: {title(result)}\n{description}\nTo do: {remedy}"
