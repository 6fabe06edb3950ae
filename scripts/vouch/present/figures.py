"""Numbers as people read them: with a unit, and with no more digits than matter."""

import math
from collections.abc import Sequence

_SPANS = (("day", 24 * 60, 3), ("hour", 60, 2))
"""A unit, its minutes, and from how many of them it is used."""


def number(value: float | None, digits: int = 3) -> str:
    """At least `digits` significant ones. From 1 up, a fraction keeps its cents."""
    if value is None:
        return "-"
    if not math.isfinite(value):
        return str(value)
    if value == int(value):
        return f"{int(value):,}"
    if abs(value) < 1:
        return _trimmed(value, digits)
    whole, _, fraction = f"{value:,.{digits - 1}f}".partition(".")
    return f"{whole}.{fraction.rstrip('0'):0<2}"


def percent(share: float, digits: int = 3) -> str:
    """Nearly all is never shown as all."""
    while (text := _trimmed(100 * share, digits)) == "100" and share != 1 and digits < 9:
        digits += 1
    return f"{text}%"


def duration(minutes: float, digits: int = 3) -> str:
    unit, size = next(
        ((unit, size) for unit, size, least in _SPANS if abs(minutes) >= size * least),
        ("minute", 1),
    )
    return _with_noun(_trimmed(minutes / size, digits - 1), unit)


def counted(count: float, noun: str, plural: str = "") -> str:
    return _with_noun(number(count), noun, plural)


def quantity(value: float, unit: str | None, digits: int = 3) -> str:
    """`unit` is share, minute, a singular noun, or a code such as USD, which has no plural."""
    if not unit or not math.isfinite(value):
        return number(value, digits)
    if unit == "share":
        return percent(value, digits)
    if unit == "minute":
        return duration(value, digits)
    return _with_noun(number(value, digits), unit, "" if unit.islower() else unit)


def listed(names: Sequence[str], most: int = 3) -> str:
    shown = [*names[:most], f"{len(names) - most:,} more"] if names[most:] else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def _with_noun(figure: str, noun: str, plural: str = "") -> str:
    return f"{figure} {noun if figure == '1' else plural or noun.removesuffix('s') + 's'}"


def _trimmed(value: float, digits: int) -> str:
    """Whole digits are never rounded away."""
    decimals = max(digits - 1 - math.floor(math.log10(abs(value))), 0) if value else 0
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text
