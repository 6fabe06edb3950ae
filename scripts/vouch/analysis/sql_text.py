"""What can be told about SQL without running it. What cannot be read gets the cautious answer."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import jinja2
import sqlglot
from jinja2 import nodes
from sqlglot import Token, TokenType, exp
from sqlglot.errors import SqlglotError

from vouch.core.columns import folded

_DIALECT = "duckdb"
_STAND_INS = {"ref": "input", "source": "input", "config": ""}
_CHANGING_ROWS = (
    exp.Join,
    exp.Lateral,
    exp.Where,
    exp.Group,
    exp.Having,
    exp.Qualify,
    exp.Distinct,
    exp.SetOperation,
    exp.Limit,
    exp.Fetch,
    exp.Offset,
    exp.Unnest,
    exp.Explode,
    exp.Pivot,
    exp.TableSample,
)
_COMPARING_ROWS = {TokenType.EXCEPT, TokenType.INTERSECT, TokenType.NATURAL}
_OF_THE_CATALOGUE = re.compile(
    r"information_schema|describe|summarize|show|pragma|duckdb_|pg_|typeof|.*to_json"
)
_READING_ROWS = {("distinct", "*"), ("group by", "all"), ("columns", "("), ("hash", "(")}


@dataclass(frozen=True)
class Mentions:
    """The columns that some SQL can depend on."""

    words: frozenset[str] | None
    """Folded, and outside comments and strings. None if the SQL cannot be read."""
    reads_whole_rows: bool

    @property
    def reads_types(self) -> bool:
        """Whether it can tell which columns a table has, or their types."""
        return self.words is None or any(map(_OF_THE_CATALOGUE.match, self.words))

    def names(self, column: str) -> bool:
        return self.words is None or folded(column) in self.words


@cache
def mentions(sql: str) -> Mentions:
    tokens = tokenized(sql)
    if tokens is None:
        return Mentions(None, reads_whole_rows=True)
    tokens = [token for token in tokens if token.token_type is not TokenType.STRING]
    words = [folded(token.text) for token in tokens]
    compares_rows = any(token.token_type in _COMPARING_ROWS for token in tokens)
    reads_rows = not _READING_ROWS.isdisjoint(pairwise(words))
    return Mentions(frozenset(words), compares_rows or reads_rows)


def is_table_name(sql: str) -> bool:
    """And not a file's name in quotes, a call or a query."""
    tokens = tokenized(sql) or []
    return (
        len(tokens) in (1, 3, 5)
        and all(token.token_type is not TokenType.STRING for token in tokens[::2])
        and all(token.token_type is TokenType.DOT for token in tokens[1::2])
    )


@cache
def inserted_into(sql: str) -> frozenset[str]:
    """The tables, as the SQL spells them."""
    tokens, tables = tokenized(sql) or [], set()
    for position, pair in enumerate(pairwise(tokens)):
        if [token.token_type for token in pair] == [TokenType.INSERT, TokenType.INTO]:
            first = last = position + 2
            while tokens[last + 1].token_type is TokenType.DOT:
                last += 2
            tables.add(sql[tokens[first].start : tokens[last].end + 1])
    return frozenset(tables)


def passes_rows_on(model_code: str) -> bool:
    """Whether a model's uncompiled code gives one row for each row of its input."""
    try:
        sql = _without_jinja(model_code)
        query = sqlglot.parse_one(sql, dialect=_DIALECT) if sql else None
    except (jinja2.TemplateSyntaxError, SqlglotError):
        return False
    return (
        isinstance(query, exp.Query)
        and not query.find(*_CHANGING_ROWS)
        and all(call.find_ancestor(exp.Window) for call in query.find_all(exp.AggFunc))
    )


def _without_jinja(code: str) -> str | None:
    """None if its Jinja could write any SQL."""
    sql = []
    for statement in jinja2.Environment().parse(code).body:
        if not isinstance(statement, nodes.Output):
            return None
        for part in statement.nodes:
            match part:
                case nodes.TemplateData(data=text):
                    sql.append(text)
                case nodes.Call(node=nodes.Name(name=name)) if name in _STAND_INS:
                    sql.append(_STAND_INS[name])
                case _:
                    return None
    return "".join(sql)


def tokenized(sql: str) -> list[Token] | None:
    """None if the SQL cannot be read."""
    try:
        return sqlglot.tokenize(sql, dialect=_DIALECT)
    except SqlglotError:
        return None
