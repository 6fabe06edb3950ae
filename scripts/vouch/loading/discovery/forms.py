"""Tells how a column's values are written, by the spellings that the loader reads."""

import re
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from vouch.core.drafts import Form, FoundColumn
from vouch.loading.readers import arrays, money, numbers, times

_SAMPLE = 1500
"""The values taken from each batch."""
_CLEARLY_TEXT = 1000
_MISSING = pa.array(
    ["na", "n/a", "#n/a", "n.a.", "nan", "nat", "null", "(null)", "none", "nil", "\\n", "-", "--"]
)
_BOOLEANS = ("true", "false", "yes", "no", "y", "n", "t", "f")
_PERCENT = re.compile(r"(.*[0-9])\s?%")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_FAMILIES: dict[Form, str] = {
    **dict.fromkeys(("digits", "compact date", "number", "amount", "percent"), "number"),
    **dict.fromkeys(("date", "timestamp"), "time"),
}
_CODES = """
    AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR ISK JPY
    KES KRW MAD MXN MYR NGN NOK NZD PEN PHP PKR PLN QAR RON RUB SAR SEK SGD THB TRY TWD UAH USD VND
    ZAR
"""
_CURRENCIES = frozenset(_CODES.split())


def observe(column: FoundColumn, values: pa.Array) -> None:
    """Add a batch of the column's values to what is known of it."""
    if column.forms["text"] > max(_CLEARLY_TEXT, column.forms.total() // 2):
        return
    values = arrays.blank_to_null(pc.utf8_trim_whitespace(values)).drop_null()
    lowered = pc.utf8_lower(values)
    is_missing = pc.is_in(lowered, _MISSING)
    column.missing_values.update(pc.unique(lowered.filter(is_missing)).to_pylist())
    values = values.filter(pc.invert(is_missing))
    column.has_leading_zero |= bool(arrays.matches(values, "0[0-9]+").true_count)

    for each in pc.value_counts(values[:: len(values) // _SAMPLE + 1]).to_pylist():
        text, count = each["values"], each["counts"]
        form = _form(text)
        column.forms[form] += count
        if len(text) == 1:
            column.short_values.add(text.lower())
        if form in ("digits", "compact date"):
            column.widths.add(len(text))
        if form == "amount" and (sign := money.split(text)[0]):
            column.signs[sign if sign == "$" else money.currency_of(sign)] += count


def is_a_record(columns: Sequence[FoundColumn]) -> bool:
    """Whether the headers are written like the values below them. A year may head its figures."""
    alike = []
    for column in columns:
        usual = _FAMILIES.get(max(column.forms, key=column.forms.__getitem__, default="text"))
        if usual and not re.fullmatch("(19|20)[0-9]{2}", column.header):
            alike.append(_FAMILIES.get(_form(column.header)) == usual)
    return any(_EMAIL.fullmatch(column.header) for column in columns) or (
        bool(alike) and all(alike)
    )


def _form(text: str) -> Form:
    if text.lower() in _BOOLEANS:
        return "boolean"
    if text.isascii() and text.isdigit():
        return "compact date" if len(text) == 8 and _is_date(text) else "digits"
    # A telephone number starts with a plus, and a long id may have lost its digits to an exponent.
    if re.fullmatch(r"\+[0-9 ]{8,}|[0-9][.,][0-9]+E\+[1-9][0-9]", text):
        return "text"
    if _is_number(text):
        return "number"
    if (percent := _PERCENT.fullmatch(text)) and _is_number(percent[1]):
        return "percent"
    if _is_date(text):
        return "timestamp" if ":" in text else "date"
    sign, number = money.split(text)
    # INV-001 is no negative amount in the currency INV.
    is_currency = not sign.isalpha() or sign in _CURRENCIES
    return "amount" if is_currency and _is_number(number) else "text"


def _is_number(text: str) -> bool:
    return any(numbers.read_number(text, mark) for mark in numbers.PATTERNS)


def _is_date(text: str) -> bool:
    """In either order of day and month. The loader settles which, or asks."""
    if text.isdigit():
        return bool(times.read_date(text, None, stated=False))
    days = (times.read_date(text, order, stated=True) for order in times.PATTERNS)
    return any(day and (day[:2] in ("18", "19", "20", "21") or day[4:] == "-12-31") for day in days)
