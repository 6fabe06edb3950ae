"""Gives types to the columns of a file of text, in DuckDB. One odd value leaves a column text."""

from dataclasses import dataclass

from vouch.analysis.diff.sides import Side
from vouch.core.columns import Column
from vouch.core.sql import identifier, literal
from vouch.engines.session import Session

_SAMPLED = 1_000
# With a leading zero or a plus it is a code, such as a postcode or a telephone number.
_WHOLE = "-?(0|[1-9][0-9]*)"
_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_CLOCK = "[ T][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]{1,6}0*)?)?"


@dataclass(frozen=True)
class _Spelling:
    type: str
    pattern: str
    value: str = "{}"

    def fits(self, column: str) -> str:
        matches = f"regexp_full_match({column}, {literal(f' *(?:{self.pattern}) *')})"
        if self.type.startswith(("DATE", "TIMESTAMP")):
            return f"bool_and({matches} and try_cast({column} as {self.type}) is not null)"
        return f"bool_and({matches})"


_SPELLINGS = [
    _Spelling("DECIMAL", f"{_WHOLE}([.][0-9]+)?"),
    _Spelling("DOUBLE", f"{_WHOLE}([.][0-9]+)?([eE][-+][0-9]+)?|(?i:nan|-?inf|-?infinity)"),
    _Spelling("DATE", _DAY),
    _Spelling("TIMESTAMP", f"{_DAY}({_CLOCK})?"),
    _Spelling("TIMESTAMP WITH TIME ZONE", f"{_DAY}{_CLOCK}(Z|[-+][0-9]{{2}}(:?[0-9]{{2}})?)"),
    _Spelling("BOOLEAN", "(?i:true|false)", "trim({})"),
]
_DECIMAL_COMMA = _Spelling("DECIMAL", f"{_WHOLE}(,[0-9]+)?", "replace({}, ',', '.')")


def inferred_side(session: Session, table: str, *, has_decimal_comma: bool) -> Side:
    spellings = [_DECIMAL_COMMA, *_SPELLINGS] if has_decimal_comma else _SPELLINGS
    columns, readings = [], {}
    for column in session.columns(table):
        type, readings[column.name] = _infer(session, table, identifier(column.name), spellings)
        columns.append(Column(column.name, type))
    return Side(table, columns, readings)


def _infer(session: Session, table: str, name: str, spellings: list[_Spelling]) -> tuple[str, str]:
    """The column's type, which is '' if it has no value, and the SQL that reads it so."""
    filled = f"from {table} where {name} is not null"
    trials = ", ".join(spelling.fits(name) for spelling in spellings)
    (may_fit,) = session.execute(
        f"select {trials} from (select {name} {filled} limit {_SAMPLED})"
    ).tuples
    if may_fit[0] is None:
        return "", name
    for spelling in (spelling for spelling, fits in zip(spellings, may_fit, strict=True) if fits):
        if session.value(f"select {spelling.fits(name)} {filled}"):
            value = spelling.value.format(name)
            type = _decimal(session, value, filled) if spelling.type == "DECIMAL" else spelling.type
            return (type, f"cast({value} as {type})") if type else ("VARCHAR", name)
    return "VARCHAR", name


def _decimal(session: Session, value: str, filled: str) -> str | None:
    """One that holds every digit, or None if there is none."""
    whole, fraction = (f"max(length(split_part(trim({value}), '.', {part})))" for part in (1, 2))
    ((digits, scale),) = session.execute(f"select {whole}, {fraction} {filled}").tuples
    return f"DECIMAL({digits + scale},{scale})" if digits <= 20 and scale <= 18 else None
