"""A connection that answers alike on each engine, for code that is written once for both."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from vouch.core.columns import Column
from vouch.core.sql import Row
from vouch.engines import duckdb


class SqlError(Exception):
    """The database refused a statement."""


@dataclass(frozen=True)
class Answer:
    names: list[str]
    tuples: list[tuple[Any, ...]]
    """For a statement that changes rows, one tuple with their number."""


class Session(ABC):
    engine: str
    temporary: str
    """The schema of its temporary tables."""

    @abstractmethod
    def execute(self, sql: str) -> Answer:
        """The answer to the last of the statements."""

    @abstractmethod
    def columns(self, relation: str) -> list[Column]:
        """Those of whatever can follow `from`."""

    def value(self, sql: str) -> Any:
        return self.execute(sql).tuples[0][0]

    def rows(self, sql: str) -> list[Row]:
        answer = self.execute(sql)
        return [dict(zip(answer.names, row, strict=True)) for row in answer.tuples]


class DuckDBSession(Session):
    engine, temporary = "duckdb", "temp.main"

    def __init__(self, connection: duckdb.Connection) -> None:
        self.connection = connection

    def execute(self, sql: str) -> Answer:
        try:
            cursor = self._start(sql)
            return Answer([column[0] for column in cursor.description or ()], cursor.fetchall())
        except duckdb.DatabaseError as error:
            raise SqlError(str(error)) from None

    def columns(self, relation: str) -> list[Column]:
        described = self.execute(f"describe select * from {relation}").tuples
        return [Column(name, type, self._labels(type)) for name, type, *_ in described]

    def _start(self, sql: str) -> duckdb.Connection:
        return self.connection.execute(sql)

    def _labels(self, type: str) -> tuple[str, ...]:
        is_enum = type.startswith("ENUM(") and type.endswith(")")
        return tuple(self.value(f"select enum_range(cast(null as {type}))")) if is_enum else ()
