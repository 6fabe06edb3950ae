"""The spellings of a number. The patterns are valid both in Python and in Arrow."""

import re
from decimal import Decimal

CANONICAL = r"-?[0-9]+(?:\.[0-9]+)?"
WITH_POINT = r"[-+]?[0-9]*\.[0-9]*(?:[eE][-+]?[0-9]+)?"

_MINUS = "\u2212"
_GROUPERS = " '\u00a0\u2009\u202f\u2019"
_EXPONENT = "[eE][-+]?0?[0-9]{1,2}"


def _pattern(decimal: str, grouper: str) -> str:
    grouped = "|".join(f"(?:[{mark}][0-9]{{3}})+" for mark in grouper + _GROUPERS)
    fraction = f"[{decimal}][0-9]+"
    ungrouped = f"(?:[0-9]+(?:{fraction})?|{fraction})(?:{_EXPONENT})?"
    return f"[-+{_MINUS}]?(?:{ungrouped}|[1-9][0-9]{{0,2}}(?:{grouped})(?:{fraction})?)"


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
"""For each decimal mark, the values that it can read."""
UNAFFECTED = "[^.,]*"
"""The values that both marks read alike."""

_READABLE = {decimal: re.compile(pattern) for decimal, pattern in PATTERNS.items()}
_RESPELLING = {
    decimal: str.maketrans(dict.fromkeys(_GROUPERS + ".,") | {decimal: ".", _MINUS: "-"})
    for decimal in PATTERNS
}


def read_number(text: str, decimal: str) -> str | None:
    """The canonical spelling with every digit kept, or None if the text is not a number."""
    if not _READABLE[decimal].fullmatch(text):
        return None
    return format(Decimal(text.translate(_RESPELLING[decimal])), "f")


def without_exponent(text: str) -> str:
    """A number that a program wrote, in plain digits where it has them."""
    return (read_number(text, ".") or text) if "e" in text or "E" in text else text
