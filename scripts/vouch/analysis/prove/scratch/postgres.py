"""The scratch database on PostgreSQL: temporary tables, which end with their session."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import count

from vouch.analysis.prove.relations import Relation
from vouch.analysis.prove.scratch.base import Scratch
from vouch.analysis.prove.scratch.redirection import (
    CATALOGUE,
    Place,
    place_of,
    places_in,
    redirected,
    redirected_in_text,
)
from vouch.core.columns import Column
from vouch.core.errors import Refusal
from vouch.core.sql import literal
from vouch.engines.postgres import Server, connect_as_configured
from vouch.engines.postgres_session import PostgresSession
from vouch.engines.session import Answer, SqlError

# With no other schema on the path, a definition names the schema of each table.
_VIEWS = """
    set local search_path = pg_catalog;
    select schemaname, viewname, definition
    from pg_views
    where schemaname not in ('pg_catalog', 'information_schema') and definition is not null
"""
_COLUMNS_OF_COPIES = """(
    with copies (copy, names) as (values {copies})
    select renamed.*
    from information_schema.columns as listed
    left join copies on listed.table_name = copies.copy
    cross join jsonb_populate_record(listed, coalesce(cast(names as jsonb), '{{}}')) as renamed
    where (listed.table_schema, listed.table_name) not in ({originals})
)"""


class PostgresScratch(PostgresSession, Scratch):
    """SQL is redirected to the copies, and to the definition of any view that reads one.

    So no object depends on the project's. All but its own `create`, `alter` and `drop` runs
    read-only, a mode in which PostgreSQL lets a statement change temporary tables and no others.
    """

    row_id = "ctid"
    before_a_comparison = "set local enable_nestloop = off;"

    def __init__(self, server: Server) -> None:
        super().__init__(connect_as_configured(server))
        self._copies: dict[Place, str] = {}
        self._sources: dict[Place, str] = {}
        self._numbers = count(1)
        self._is_in_transaction = False
        # These queries run once each, so compiling them to machine code never pays.
        self._own("set jit = off; set default_transaction_read_only = on")
        with suppress(SqlError):
            # Where the server can, it ends a query whose client was killed.
            self._own("set client_connection_check_interval = '1s'")
        try:
            with self.undone():
                self._own("create temporary table vouch_trial ()")
        except SqlError as error:
            raise Refusal(
                f"vouch puts its faults into temporary tables, and {server.user} cannot "
                f"create one in {server}: {error}"
            ) from None

    def execute(self, sql: str) -> Answer:
        with self._read_only():
            return self._own(self._redirected(sql))

    def columns(self, relation: str) -> list[Column]:
        with self._read_only():
            return super().columns(self._redirected(f"from {relation}").removeprefix("from "))

    def replace(self, name: str, query: str | None = None, order: str = "") -> None:
        place, copy = _place(name), f"vouch_copy_{next(self._numbers)}"
        rows = self._redirected(f"select * from ({query or f'select * from {name}'}\n) as given")
        with self._transaction():
            # `create table as` cannot be read-only, and `insert` does not keep an order.
            self._own(f"create temporary table vouch_rows as {rows} with no data")
            with self._read_only():
                self._own(f"insert into pg_temp.vouch_rows {rows}")
            self._own(f"create temporary table {copy} as table pg_temp.vouch_rows {order}")
            self._own(f"drop table pg_temp.vouch_rows; analyze pg_temp.{copy}")
            if place in self._copies:
                self._own(f"drop table {self._copies[place]}")
        self._redirect(self._copies | {place: f"pg_temp.{copy}"})

    def restore_view(self, relation: Relation) -> None:
        copies = dict(self._copies)
        with self._transaction():
            self._own(f"drop table {copies.pop(_place(relation.sql))}")
        self._redirect(copies)

    def alter(self, name: str, action: str) -> None:
        with self._transaction():
            self._own(f"alter table {self._copies[_place(name)]} {action}")

    @contextmanager
    def undone(self) -> Iterator[None]:
        copies = self._copies
        try:
            with self._transaction(is_undone=True):
                yield
        finally:
            if self._copies is not copies:
                self._redirect(copies)

    def close(self) -> None:
        self.connection.close()

    def _own(self, sql: str) -> Answer:
        return super().execute(sql)

    @contextmanager
    def _transaction(self, *, is_undone: bool = False) -> Iterator[None]:
        """One that may create tables, or a savepoint in it."""
        was_in_transaction, self._is_in_transaction = self._is_in_transaction, True
        try:
            with self.errors(), self.connection.transaction(force_rollback=is_undone):
                if not was_in_transaction:
                    self._own("set transaction read write")
                yield
        finally:
            self._is_in_transaction = was_in_transaction

    @contextmanager
    def _read_only(self) -> Iterator[None]:
        with self.errors(), self.connection.transaction():
            self._own("set transaction read only")
            yield

    def _redirected(self, sql: str) -> str:
        return redirected(redirected_in_text(sql, self._copies), self._sources)

    def _redirect(self, copies: dict[Place, str]) -> None:
        self._copies, self._sources = copies, dict(copies)
        visited = set(copies)

        def follow(view: Place) -> None:
            visited.add(view)
            definition, inputs = self._views[view]
            for unvisited in (self._views.keys() & inputs) - visited:
                follow(unvisited)
            if not inputs.isdisjoint(self._sources):
                self._sources[view] = f"({redirected(definition, self._sources)})"

        for view in self._views:
            if view not in visited:
                follow(view)
        if copies:
            self._sources[CATALOGUE] = _columns_of_copies(copies)

    @cached_property
    def _views(self) -> dict[Place, tuple[str, set[Place]]]:
        """Each view's definition, and the tables that it names."""
        with self._transaction(is_undone=True):
            views = self._own(_VIEWS).tuples
        return {(schema, name): (sql.rstrip(";"), places_in(sql)) for schema, name, sql in views}


def _place(name: str) -> Place:
    if place := place_of(name):
        return place
    raise SqlError(f"{name} is not the name of a table.")


def _columns_of_copies(copies: dict[Place, str]) -> str:
    """information_schema.columns, in which each copy stands for its original."""
    renamed, originals = [], []
    for (schema, table), copy in copies.items():
        names = json.dumps({"table_schema": schema, "table_name": table})
        renamed.append(f"({literal(copy.removeprefix('pg_temp.'))}, {literal(names)})")
        originals.append(f"({literal(schema)}, {literal(table)})")
    return _COLUMNS_OF_COPIES.format(copies=", ".join(renamed), originals=", ".join(originals))
