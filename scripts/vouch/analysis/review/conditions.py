"""Whether one SQL condition implies another, where that can be seen from how they are written."""

import re
from decimal import Decimal

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from vouch.analysis.review.code import canonical

# For each comparison with a number: the side on which values pass, and whether the number does.
_BOUNDS: dict[type, tuple[int, bool]] = {
    exp.GT: (1, False),
    exp.GTE: (1, True),
    exp.LT: (-1, False),
    exp.LTE: (-1, True),
}


def implies(first: str, second: str) -> bool:
    """False where it cannot be told."""
    if canonical(first) == canonical(second):
        return True
    try:
        return _implies(_parsed(first), _parsed(second))
    except (SqlglotError, RecursionError):
        return False


def _parsed(condition: str) -> exp.Expr:
    # dbt-utils lets a column's test leave the column out, as in `>= 0`.
    whole = f"tested {condition}" if condition.lstrip().startswith(("<", ">", "=")) else condition
    if "{" in whole:
        raise SqlglotError("Jinja has to be rendered first.")
    return sqlglot.parse_one(_in_lower_case(whole))


def _in_lower_case(condition: str) -> str:
    """Lower case, but for what is quoted."""
    return re.sub(r"""'[^']*'|"[^"]*"|(\w+)""", lambda m: m[0].lower() if m[1] else m[0], condition)


def _implies(first: exp.Expr, second: exp.Expr) -> bool:
    first, second = first.unnest(), second.unnest()
    if first == second or second == exp.true() or second.sql() == "1 = 1":
        return True
    if isinstance(second, exp.And):
        return _implies(first, second.left) and _implies(first, second.right)
    if isinstance(first, exp.Or):
        return _implies(first.left, second) and _implies(first.right, second)
    if isinstance(first, exp.And) and any(_implies(p, second) for p in (first.left, first.right)):
        return True
    if isinstance(second, exp.Or):
        return _implies(first, second.left) or _implies(first, second.right)
    return _is_tighter(first, second)


def _is_tighter(first: exp.Expr, second: exp.Expr) -> bool:
    if type(first) not in _BOUNDS or type(second) not in _BOUNDS or first.this != second.this:
        return False
    (side, includes), (other_side, other_includes) = _BOUNDS[type(first)], _BOUNDS[type(second)]
    if side != other_side or not (first.expression.is_number and second.expression.is_number):
        return False
    margin = side * (Decimal(first.expression.sql()) - Decimal(second.expression.sql()))
    return margin > 0 or (margin == 0 and (other_includes or not includes))
