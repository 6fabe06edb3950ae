"""Names each column of a new table, and says which kind of value it holds."""

import re
from collections import Counter
from dataclasses import replace

from vouch.analysis.design import vocabulary
from vouch.analysis.suggest.spelling import in_sql
from vouch.core.drafts import Field, Form, FoundColumn, FoundTable, Kind
from vouch.core.errors import Refusal
from vouch.core.naming import name_key, snake_case, unused

_NUMBERS: tuple[Form, ...] = ("digits", "compact date", "number", "amount", "percent")
_DATES: tuple[Form, ...] = ("date", "timestamp")
_ADDED = re.compile(
    "is_verified|is_quarantined|quality_issue_reason|unreadable_values|is_malformed_record|rowid"
    "|has_(missing_key|duplicate_key|unreadable_value|garbled_text|id_in_scientific_notation)"
    "|(parsed|fails|vouch)_.*"
)
"""The columns that staging adds."""
_LONGEST_NUMBER = 15
_SHORTEST_CODE = 7


def fields_of(table: FoundTable, notes: list[str]) -> list[Field]:
    keys = Counter(name_key(column.header) for column in table.columns)
    taken: list[str] = []
    # A header that is a name already keeps it, whatever stands before it.
    kept = {column.stated_name or column.header for column in table.columns}
    fields = []
    for place, column in enumerate(table.columns, 1):
        name = _name(column, place)
        is_own = name == (column.stated_name or column.header)
        taken.append(name := unused(name, taken if is_own else {*taken, *kept}))
        key = name_key(column.header)
        is_matched = key == name_key(name) and keys[key] == 1
        # A name that another header would also match takes that header's place, without an alias.
        is_rivalled = any(name_key(_name(c, 0)) == key for c in table.columns if c is not column)
        aliases = [] if is_matched and not is_rivalled else [column.header]
        named = Field(
            name,
            column.header,
            aliases,
            is_keyword=in_sql(name) != name,
            is_optional=column.is_optional,
        )
        fields.append(_with_kind(named, column, table.name, notes))
    return fields


def _name(column: FoundColumn, place: int) -> str:
    if (stated := column.stated_name) and not re.fullmatch("[a-z][a-z0-9_]*", stated):
        raise Refusal(f"vouch.yml: write the column {stated!r} in lower snake case.")
    name = column.stated_name or snake_case(column.header) or f"column_{place}"
    if _ADDED.fullmatch(name):
        return f"source_{name}"
    return name if name[0].isalpha() else f"column_{name}"


def _with_kind(field: Field, column: FoundColumn, table: str, notes: list[str]) -> Field:
    """Text loses nothing, so it is the answer wherever the values leave doubt."""
    name, forms = field.name, column.forms
    typed = replace(field, missing_values=sorted(column.missing_values))
    if not forms:
        return replace(field, is_empty=not column.missing_values)
    if _is_boolean(name, column):
        return replace(typed, type="boolean")
    is_label = vocabulary.is_label(name)
    dates = (*_DATES, "compact date") if vocabulary.is_time(name) else _DATES
    if not is_label and _mostly(column, dates, is_expected=vocabulary.is_time(name)):
        kind: Kind = "timestamp" if forms["timestamp"] else "date"
        return replace(typed, kind=kind, type=kind)
    if vocabulary.is_dated(name):
        notes.append(
            f"{table}.{name} is not read as a time: its values are in no spelling that vouch "
            "knows, such as 2026-09-03. A spreadsheet's serial numbers and epoch times are not."
        )

    is_money = bool(column.signs) or (vocabulary.is_money(name) and not forms["percent"])
    if not _mostly(column, _NUMBERS, is_expected=is_money or vocabulary.is_count(name)):
        return replace(field, is_id=is_label)
    if not column.signs and (is_label or (not is_money and _is_code(name, column))):
        return replace(field, is_id=True)
    currency = _currency(column) if is_money or forms["amount"] else None
    if column.signs and not currency:
        listed = ", ".join(sorted(column.signs))
        notes.append(f"{table}.{name} stays text, since it has several currencies: {listed}.")
        return field
    return replace(typed, kind="number", currency=currency, unit="%" if forms["percent"] else None)


def _is_boolean(name: str, column: FoundColumn) -> bool:
    """A column of F alone may be a sex, and one of 0 and 1 a count."""
    letters = column.short_values
    if column.forms.keys() <= {"digits", "boolean"} and column.widths == {1}:
        return letters <= {"0", "1", "y", "n", "t", "f"} and vocabulary.is_flag(name)
    is_clear = not letters or letters in ({"y", "n"}, {"t", "f"}) or vocabulary.is_flag(name)
    return is_clear and not vocabulary.is_label(name) and _mostly(column, ("boolean",))


def _mostly(column: FoundColumn, forms: tuple[Form, ...], is_expected: bool = False) -> bool:
    """A few strays are bad values, to be flagged. More are allowed where the name agrees."""
    total = column.forms.total()
    strays = total - sum(column.forms[form] for form in forms)
    if is_expected:
        return strays <= max(total // 5, total >= 3)
    return strays <= max(total // 100, total >= 20)


def _is_code(name: str, column: FoundColumn) -> bool:
    if column.forms["number"] or column.forms["percent"] or not column.widths:
        return False
    if max(column.widths) > _LONGEST_NUMBER:
        return True
    is_fixed = len(column.widths) == 1 and min(column.widths) >= _SHORTEST_CODE
    is_figure = vocabulary.is_count(name) or vocabulary.is_measure(name)
    return (column.has_leading_zero or is_fixed) and not is_figure


def _currency(column: FoundColumn) -> str | None:
    """None if no currency has nearly all the signs. A plain $ may be any dollar."""
    if not column.signs:
        return "unknown"
    ((sign, count),) = column.signs.most_common(1)
    if column.signs.total() - count > max(count // 20, count > 1):
        return None
    if sign == "$":
        return "unknown" if len(column.signs) == 1 else "USD"
    # People add a sign to the odd amount that is foreign.
    return sign if 2 * count > column.forms.total() else "unknown"
