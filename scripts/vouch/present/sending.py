"""Sends text to an Apprise address, in as many messages as its service needs."""

import json
import logging
import os
import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from vouch.core.errors import Refusal

MOST_BYTES = 3_000
"""Of a message that is not a mail. A plain webhook does not say how much it takes."""
_VARIABLE = re.compile(r"\$\{(\w+)\}|\$([A-Z_][A-Z0-9_]*)\b")
_ROOM_FOR_HEADING = 100


def send(address: str, heading: str, entries: Mapping[str, str]) -> Iterator[str]:
    """Gives the key of each entry that has been delivered. Stops at the first failure."""
    if not entries:
        return
    import apprise

    # Its log lines quote addresses.
    logging.getLogger("apprise").disabled = True
    url = _expanded(address)
    if not (service := apprise.Apprise.instantiate(url)):
        raise Refusal("Apprise does not know such an address.")
    if "overflow=" not in url:
        service.overflow_mode = apprise.OverflowMode.SPLIT
    most = service.body_maxlen - _ROOM_FOR_HEADING
    sender = apprise.Apprise(service)
    for keys in _batches(entries, most if url.startswith("mailto") else min(most, MOST_BYTES)):
        body = "\n\n".join(entries[key] for key in keys)
        if not sender.notify(body, heading, body_format=apprise.NotifyFormat.TEXT):
            raise Refusal("The service did not take the message.")
        yield from keys


def _expanded(address: str) -> str:
    """A variable in the user, the password or a parameter is text. Elsewhere it is URL as it is."""
    credentials = re.match(r"\w+://[^/?]*@", address)
    end_of_credentials = credentials.end() if credentials else 0

    def value(variable: re.Match[str]) -> str:
        name, position = variable[1] or variable[2], variable.start()
        if not (text := os.environ.get(name)):
            raise Refusal(f"The environment variable {name} is not set.")
        is_parameter = "?" in address[:position] and "=" in address[:position].rpartition("&")[2]
        return quote(text, safe="") if position < end_of_credentials or is_parameter else text

    return _VARIABLE.sub(value, address)


def _batches(entries: Mapping[str, str], most: int) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for key, text in entries.items():
        # As it travels, with every sign beyond ASCII spelled out.
        length = len(json.dumps(text)) + len("\\n\\n")
        if batch and size + length > most:
            yield batch
            batch, size = [], 0
        batch.append(key)
        size += length
    if batch:
        yield batch
