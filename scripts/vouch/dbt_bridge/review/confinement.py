"""Keeps what a project's hooks and macros write inside the sandbox of a review.

It reads statements, so it guards against ordinary projects, and not against hostile ones.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from vouch.dbt_bridge.patches import Method, Unfit, replacing

ADD_QUERY = Method(
    "dbt.adapters.sql.connections:SQLConnectionManager",
    "add_query",
    "self sql auto_begin bindings abridge_sql_log retryable_exceptions retry_limit",
)
_LEXEME = re.compile(
    r"""--[^\n]*|/\*.*?\*/|\b[eE]'(?:[^'\\]|\\.)*'|'[^']*'|"[^"]*"|\$([A-Za-z_]*)\$.*?\$\1\$|;""",
    re.DOTALL,
)
_READS = re.compile(
    r"\(|(select|with|values|table|show|set|reset|analyze"
    r"|begin|start|commit|end|rollback|savepoint|release)\b"
)
_WRITTEN_IN_QUERY = re.compile(
    r"\b(?:into|(?<!for )(?<!key )(?<!do )update|delete from) (?:only )?([\w.]+)"
)
_END_OF_OBJECT = re.compile(r"\b(select|as|values|set|where|using|with|to|is)\b|\(")
_MAKES_TEMPORARY = re.compile(
    r"create (?:or replace )?(?:local )?temp(?:orary)? \w+ (?:if not exists )?([\w.]+)"
)
_ON_ONE_TABLE = re.compile(
    r"(drop table|alter table|insert into|update|delete from|truncate(?: table)?"
    r"|create .*index.* on)(?: if exists)? (\w+)(?: cascade)? ?"
)


@dataclass
class Confinement:
    engine: str
    name: str
    """What the names of the sandbox's schemas start with."""
    left_out: set[str] = field(default_factory=set)
    """How each statement starts that was not run."""
    is_closed: Event = field(default_factory=Event)
    """Once set, no statement runs, so that nothing is made while the sandbox is removed."""
    _temporary: dict[object, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The temporary tables of each connection."""

    @contextmanager
    def applied(self) -> Iterator[None]:
        """To every statement that dbt sends meanwhile."""
        if not ADD_QUERY.find():
            raise Unfit("vouch cannot watch what this release of dbt writes, so it builds nothing.")

        def add_query(real: Any, manager: Any, sql: str, *given: Any, **named: Any) -> Any:
            if self.is_closed.is_set():
                raise InterruptedError
            if allowed := self.confined(sql, manager.get_thread_connection().handle):
                return real(manager, allowed, *given, **named)
            return real(manager, "select 1", auto_begin=False)

        with replacing(ADD_QUERY, add_query):
            yield

    def confined(self, sql: str, connection: object = None) -> str:
        """Without the statements that write elsewhere."""
        kept = []
        for text, code in _statements(sql):
            if self.engine == "duckdb":
                allowed = _on_a_copy(text, code)
            else:
                allowed = (
                    text
                    if self._stays_inside(code, self._temporary[connection])
                    or self._makes_schema(text, code)
                    else None
                )
            if allowed is None:
                self.left_out.add(_END_OF_OBJECT.split(code)[0].strip())
            else:
                kept.append(allowed)
        confined = ";".join(kept)
        return confined if confined == sql or any(code for _, code in _statements(confined)) else ""

    def _makes_schema(self, text: str, code: str) -> bool:
        """The one `do` block that is understood: the package's, for a schema of the sandbox."""
        creating = rf'if to_regnamespace\S+ is null then create schema "?{self.name}\w*"?; end if;'
        is_making = re.search(rf"\bdo\s+[eE]?'\s*begin\s+{creating}\s+end\s*'\s*$", text)
        return code.startswith("do ") and bool(is_making)

    def _stays_inside(self, code: str, temporary: set[str]) -> bool:
        if not code or _READS.match(code):
            written = _WRITTEN_IN_QUERY.findall(code)
            return all(self.name in table or table in temporary for table in written)
        if code.startswith("copy ") or " set schema " in code:
            return False
        if made := _MAKES_TEMPORARY.match(code):
            temporary.add(made[1])
            return True
        start = _END_OF_OBJECT.split(code)[0]
        if (on_table := _ON_ONE_TABLE.fullmatch(start)) and on_table[2] in temporary:
            if on_table[1] == "drop table":
                temporary.remove(on_table[2])
            return True
        qualified = re.findall(r"\w+\.[\w.]+", start)
        return self.name in start and all(self.name in name for name in qualified)


def _on_a_copy(text: str, code: str) -> str | None:
    """DuckDB's database is a copy, so only what writes to other files has to be kept out."""
    if code.startswith("export ") or (code.startswith("copy ") and re.search(r" to[ (]", code)):
        return None
    if code.startswith("attach ") and ":memory:" not in text and "read_only" not in code:
        if not code.endswith(")"):
            return f"{text}\n(read_only)"
        options, _, rest = text.rpartition(")")
        return f"{options}, read_only){rest}"
    return text


def _statements(sql: str) -> Iterator[tuple[str, str]]:
    """Each as it is written, and as plain words: lower case, with no comment, text or quote."""
    start = position = 0
    words: list[str] = []
    for lexeme in _LEXEME.finditer(sql):
        words.append(sql[position : lexeme.start()])
        position = lexeme.end()
        if lexeme[0] == ";":
            yield sql[start : lexeme.start()], _plain(words)
            start, words = position, []
        elif lexeme[0].startswith('"'):
            # The underscore keeps a quoted name from reading as a keyword.
            name = re.sub(r"\W", "_", lexeme[0][1:-1])
            words.append(f"{name}_" if _is_keyword(name) else name)
        else:
            words.append(" " if lexeme[0].startswith(("--", "/*")) else " '' ")
    yield sql[start:], _plain([*words, sql[position:]])


def _is_keyword(name: str) -> bool:
    return name.lower() in ("into", "update") or bool(_END_OF_OBJECT.fullmatch(name.lower()))


def _plain(words: list[str]) -> str:
    return " ".join("".join(words).lower().split())
