"""Tells owners when a check starts failing, and when it recovers."""

import hashlib
import json
import logging
import os
from collections.abc import Iterator, Sequence

from vouch.core import files
from vouch.core.checks import Result, Status, Tier
from vouch.core.errors import Refusal
from vouch.core.outcome import Outcome
from vouch.core.progress import say
from vouch.core.warehouse import Warehouse
from vouch.present.terminal import title

EVERYONE_ELSE = "default"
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
            lines, told = _changes(results, state.get(key, {}))
            if not lines or _send(url, f"vouch: the build {outcome.verdict}", lines):
                state[key] = told
            else:
                say(f"Could not notify {owner} at address {position} in {warehouse.notifications}.")
        files.write_text(warehouse.notified, json.dumps(state))
    except (OSError, Refusal, ValueError) as error:
        say(f"Could not notify anyone: {error}")


def _each_address(addresses: dict[str, list[str]]) -> Iterator[tuple[str, int, str]]:
    for owner, urls in addresses.items():
        for position, url in enumerate(urls, start=1):
            yield owner, position, url


def _addressee(result: Result, addresses: dict[str, list[str]]) -> str:
    return result.owner if result.owner and result.owner in addresses else EVERYONE_ELSE


def _changes(results: Sequence[Result], before: Told) -> tuple[list[str], Told]:
    """A check that was skipped, or had no data, has neither failed nor recovered."""
    lines, told = [], dict(before)
    for result in results:
        key = f"{result.relation} {result.check_name}"
        if result.status in (Status.FAIL, Status.ERROR):
            told[key] = _WEIGHTS[Tier.STOP if result.status is Status.ERROR else result.tier]
            if told[key] > before.get(key, 0):
                label = "Error" if result.status is Status.ERROR else f"Failing ({result.tier})"
                lines.append(
                    f"{label}: {title(result)}\n{result.description}\nTo do: {result.remedy}"
                )
        elif result.status in (Status.PASS, Status.WAIVED) and told.pop(key, 0):
            label = "Recovered" if result.status is Status.PASS else "Waived"
            lines.append(f"{label}: {result.check_name} on {result.relation}")
    return lines, told


def _send(url: str, heading: str, lines: list[str]) -> bool:
    import apprise

    # Its log lines quote addresses.
    logging.getLogger("apprise").disabled = True
    sender = apprise.Apprise()
    return bool(
        sender.add(os.path.expandvars(url))
        and sender.notify("\n\n".join(lines), heading, body_format=apprise.NotifyFormat.TEXT)
    )
