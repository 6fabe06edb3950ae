"""The spellings of money: a number with a currency's sign, accountants' brackets or float noise."""

import re
from decimal import Decimal

from vouch.loading.readers import numbers

UNKNOWN = "unknown"
"""The currency of a money column that each user's export fills with its own."""
NOISY = r"-?[0-9]+\.[0-9]{2}(?:00|99)[0-9]+"
"""Matches every canonical number that `without_noise` changes. For Arrow."""

_DOLLARS = {"USD", "AUD", "CAD", "HKD", "MXN", "NZD", "SGD", "ARS", "CLP", "COP"}
_SIGNS = {
    **dict.fromkeys(("$", "US$"), "USD"),
    **dict.fromkeys(("A$", "AU$"), "AUD"),
    **dict.fromkeys(("C$", "CA$"), "CAD"),
    "R$": "BRL",
    "€": "EUR",
    "£": "GBP",
    "¥": "JPY",
    "₹": "INR",
}
_SIGN = re.compile(r"\s*([A-Z]{0,2}\$|[€£¥₹]|(?<![A-Za-z])[A-Z]{3}(?![A-Za-z]))\s*")
_NEGATIVE = re.compile(r"\(\s*([^-+]+?)\s*\)|([^-+]+)-")
_LONGEST = 100
_FLOAT_DIGITS = 15


def split(text: str) -> tuple[str, str]:
    """The currency's sign, or "" if there is none, and the number without it or brackets."""
    if len(text) > _LONGEST:
        return "", text
    sign = ""
    found = _SIGN.search(text)
    # Between two digits it is no sign.
    if found and not (text[: found.start()][-1:].isdigit() and text[found.end() :][:1].isdigit()):
        sign, text = found[1], text[: found.start()] + text[found.end() :]
        if text == "-":
            # A spreadsheet's accounting format shows zero like this.
            return sign, "0"
    negative = _NEGATIVE.fullmatch(text)
    return sign, f"-{negative[1] or negative[2]}" if negative else text


def currency_of(sign: str) -> str:
    return _SIGNS.get(sign, sign)


def is_own(sign: str, currency: str) -> bool:
    return not sign or currency_of(sign) == currency or (sign == "$" and currency in _DOLLARS)


def read_money(text: str, decimal: str, currency: str) -> str | None:
    """The canonical spelling, or None unless the text is an amount in this currency."""
    sign, number = split(text)
    return numbers.read_number(number, decimal) if is_own(sign, currency) else None


def without_noise(text: str) -> str:
    """Whole cents, if the rest is the error of a float. `45.005` is too short to be one."""
    if len(text) > _LONGEST:
        return text
    amount = Decimal(text)
    cents = f"{amount:z.2f}"
    # A difference of two amounts keeps their error, however small it is itself.
    error = max(Decimal("1e-9"), abs(amount).scaleb(-_FLOAT_DIGITS))
    is_float = len(amount.as_tuple().digits) >= _FLOAT_DIGITS
    return cents if is_float and abs(amount - Decimal(cents)) <= error else text
