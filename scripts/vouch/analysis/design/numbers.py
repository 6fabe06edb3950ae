"""Gives each column of numbers a type that holds its values, and leaves room for later ones."""

from dataclasses import replace

from vouch.analysis.design import vocabulary
from vouch.core.drafts import Draft, Field
from vouch.core.sql import identifier
from vouch.engines.session import Session

_MOST_EXACT_DECIMALS = 4
"""A measure with more was computed, and the next may have more still."""


def with_number_types(session: Session, draft: Draft, raw: str) -> Draft:
    """`raw` has the values as the loader respelled them."""
    fields = [
        _typed(field, *_size(session, raw, field)) if field.kind == "number" else field
        for field in draft.fields
    ]
    return replace(draft, fields=fields)


def _size(session: Session, raw: str, field: Field) -> tuple[int, int]:
    """The most digits before the point, and after it. No decimals are written as -1."""
    digits, decimals = session.execute(f"""
        select
            coalesce(max(length(ltrim(split_part(number, '.', 1), '-0'))), 0),
            coalesce(max(case when number like '%.%' then length(rtrim(split_part(number, '.', 2), '0')) end), -1)
        from (select distinct {identifier(field.name)} as number from {raw} where _defect is null)
        where regexp_full_match(number, '-?[0-9]+([.][0-9]+)?')
    """).tuples[0]  # noqa: E501
    return digits, decimals


def _typed(field: Field, digits: int, decimals: int) -> Field:
    name = field.name
    is_fraction = digits == 0 and decimals > 0
    is_unlike_money = decimals > _MOST_EXACT_DECIMALS or is_fraction
    is_reading = is_unlike_money and not vocabulary.is_surely_money(name)
    if field.currency and not (is_reading and field.currency == "unknown"):
        # Two more decimals and a thousand times the amount must still fit.
        if decimals <= 2 and digits <= 11:
            return replace(field, type="decimal(18, 4)")
        return replace(field, type="decimal(38, 9)" if decimals <= 6 else "decimal(38, 20)")
    field = replace(field, currency=None)
    if vocabulary.is_coordinate(name) or decimals > _MOST_EXACT_DECIMALS or digits > 18:
        return replace(field, type="double")
    # A writer of floats gives a count as 3.0.
    is_whole = decimals < 0 or (decimals == 0 and vocabulary.is_count(name))
    if is_whole and not (field.unit or vocabulary.is_measure(name)):
        return replace(field, type="integer")
    return replace(field, type="decimal(18, 6)" if digits <= 9 else "decimal(38, 9)")
