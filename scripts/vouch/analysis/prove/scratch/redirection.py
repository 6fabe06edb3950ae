"""Makes SQL read something else in the place of a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from sqlglot import Parser, Token, TokenType

from vouch.analysis.sql_text import tokenized
from vouch.core.columns import shortened
from vouch.core.sql import identifier, literal

Place = tuple[str, str]
"""A schema and a table, as PostgreSQL's catalogue spells them."""
CATALOGUE = ("information_schema", "columns")

_BEFORE_A_SOURCE = {TokenType.FROM, TokenType.JOIN, TokenType.COMMA, TokenType.L_PAREN}
_ALIASES = {TokenType.ALIAS, *Parser.TABLE_ALIAS_TOKENS}


@dataclass(frozen=True)
class _Mention:
    """Two parts of a dotted name, which may be a schema and a table."""

    place: Place
    start: int
    end: int
    """The text from the name's first part, which may be the database, to these two."""
    is_qualifier: bool
    """A column's name follows."""
    lacks_alias: bool


def place_of(name: str) -> Place | None:
    """None unless the text is the dotted name of a table."""
    whole = (m for m in _mentions(name) if (m.start, m.end) == (0, len(name.rstrip())))
    return next((mention.place for mention in whole), None)


def places_in(sql: str) -> set[Place]:
    """Every table that the SQL names with its schema, and other pairs of names."""
    return {mention.place for mention in _mentions(sql)}


def redirected(sql: str, sources: Mapping[Place, str]) -> str:
    """Each source is a name or a query in parentheses. The table's name becomes its alias."""
    lowered = sql.lower()
    if not any(table.lower().replace('"', '""') in lowered for _, table in sources):
        return sql
    parts, done = [], 0
    for mention in _mentions(sql):
        if mention.place in sources and mention.start >= done:
            source, alias = sources[mention.place], identifier(mention.place[1])
            if mention.is_qualifier:
                source = alias
            elif mention.lacks_alias:
                source += f" as {alias}"
            parts += [sql[done : mention.start], source]
            done = mention.end
    return "".join([*parts, sql[done:]])


def redirected_in_text(sql: str, tables: Mapping[Place, str]) -> str:
    """The same for a name in a string, as in `to_regclass('marts.orders')`."""
    if "regclass" not in sql.lower():
        return sql
    for start, end, place in reversed(_names_in_text(sql)):
        if place in tables:
            sql = sql[:start] + literal(tables[place]) + sql[end:]
    return sql


@lru_cache(maxsize=4096)
def _names_in_text(sql: str) -> list[tuple[int, int, Place]]:
    tokens = tokenized(sql) or []
    return [
        (token.start, token.end + 1, place)
        for at, token in enumerate(tokens)
        if token.token_type is TokenType.STRING
        and any("regclass" in near.text.lower() for near in tokens[max(at - 2, 0) : at + 3])
        and (place := place_of(token.text))
    ]


@lru_cache(maxsize=4096)
def _mentions(sql: str) -> list[_Mention]:
    tokens = tokenized(sql) or []
    types = dict(enumerate(token.token_type for token in tokens))
    mentions = []
    for dot in range(1, len(tokens) - 1):
        if types[dot] is TokenType.DOT:
            first = dot - 3 if types.get(dot - 2) is TokenType.DOT else dot - 1
            before, after = types.get(first - 1), types.get(dot + 2)
            mention = _Mention(
                place=(_spelled(tokens[dot - 1]), _spelled(tokens[dot + 1])),
                start=tokens[first].start,
                end=tokens[dot + 1].end + 1,
                is_qualifier=after is TokenType.DOT,
                lacks_alias=before in _BEFORE_A_SOURCE and after not in _ALIASES,
            )
            mentions.append(mention)
    return mentions


def _spelled(token: Token) -> str:
    is_quoted = token.token_type is TokenType.IDENTIFIER
    return shortened(token.text if is_quoted else token.text.lower())
