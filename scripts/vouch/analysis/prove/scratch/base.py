"""What a scratch database does on every engine."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from vouch.analysis.prove.relations import Relation
from vouch.core.columns import Column, ColumnChange
from vouch.core.sql import identifier
from vouch.engines.session import Session, SqlError


class Scratch(Session):
    """SQL names relations as the project does. Each reads as the original until it is replaced."""

    row_id: str
    """The hidden column that tells a table's rows apart, in the order in which they were stored."""
    before_a_comparison = ""
    """The settings that the package's hook gives that query."""

    @abstractmethod
    def replace(self, name: str, query: str | None = None, order: str = "") -> None:
        """Make the relation a table of its own, with the query's rows or those that it has."""

    @abstractmethod
    def restore_view(self, relation: Relation) -> None:
        """Undo `replace`, so that the view follows its inputs again."""

    @abstractmethod
    def alter(self, name: str, action: str) -> None:
        """`alter table`, on a relation that was replaced."""

    @abstractmethod
    def undone(self) -> AbstractContextManager[None]:
        """Whatever happens meanwhile is rolled back. After an error, nothing more can be run."""

    @abstractmethod
    def close(self) -> None: ...

    def built_columns(self, relation: Relation) -> list[Column]:
        """None for a relation that was not built."""
        try:
            return self.columns(relation.sql)
        except SqlError:
            return []

    @contextmanager
    def writable(self, relation: Relation) -> Iterator[None]:
        """Its rows are sorted, so that a fault hits the same ones however they were built."""
        self.replace(relation.sql, order=by_values(self.columns(relation.sql)))
        yield
        if relation.is_view and relation.query:
            self.restore_view(relation)

    def change_column(self, name: str, change: ColumnChange) -> None:
        column, type = identifier(change.name), change.new_type
        if type is None:
            self.alter(name, f"drop column {column}")
        elif change.old_type is None:
            self.alter(name, f"add column {column} {type}")
        else:
            value = column if type == "text" else "null"
            self.alter(name, f"alter column {column} type {type} using cast({value} as {type})")


def by_values(columns: list[Column]) -> str:
    """An `order by` that gives one order on every engine and in every locale."""

    def term(column: Column) -> str:
        name = identifier(column.name)
        if column.is_number or column.kind in ("time", "boolean"):
            return f"{name} asc nulls last"
        return f'cast({name} as text) collate "C" asc nulls last'

    # The engines spell nested values differently, so those only break ties.
    nested_last = sorted(columns, key=lambda column: column.kind in ("list", "json", "other"))
    return f"order by {', '.join(map(term, nested_last))}"
