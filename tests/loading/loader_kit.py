"""Tables and a scratch raw zone for the loader's tests."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import duckdb
import pytest

from vouch.core.errors import Refusal
from vouch.engines.duckdb import connect
from vouch.loading.catalog import Column, Table
from vouch.loading.raw_zone import LoadReport, RawZone

NOW = datetime(2026, 9, 21, 8, tzinfo=UTC)

ORDERS = Table(
    "shop",
    "orders",
    (
        Column("id"),
        Column("city", aliases=("town",)),
        Column("amount", "number", currency="unknown"),
        Column("sold_at", "timestamp"),
    ),
    aliases=("shop_orders_dataset",),
    key=("id",),
)
ITEMS = Table(
    "shop",
    "order_items",
    (Column("id"), Column("price", "number"), Column("freight", "number", optional=True)),
)
EVENTS = Table(
    "shop",
    "events",
    (Column("id"), Column("day", "date"), Column("seen_at", "timestamp", optional=True)),
    appended=True,
)
HEADER = "id,city,amount,sold_at\n"
A = "A,Rio,1200.50,2026-09-03 10:00:00\n"
B = "B,Natal,19.90,2026-09-14 16:30:00\n"
C = "C,Recife,8.25,2026-09-21 07:45:00\n"

Files = Mapping[str, str | bytes]


@cache
def database() -> duckdb.DuckDBPyConnection:
    return connect()


class Scratch:
    """A raw zone, and a new folder for each delivery."""

    def __init__(self, root: Path, tables: Sequence[Table] = (ORDERS, ITEMS, EVENTS)) -> None:
        self.root = root
        self.zone = RawZone(root / "warehouse" / "raw", tables)

    def folder(self, files: Files) -> Path:
        self.root.mkdir(parents=True, exist_ok=True)
        folder = Path(mkdtemp(dir=self.root))
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    def load(self, files: Files) -> LoadReport:
        return self.zone.load(self.folder(files), NOW)

    def refusal(self, files: Files) -> str:
        """The message with which a delivery is refused, leaving the zone as it was."""
        before = set(self.zone.path.rglob("*"))
        with pytest.raises(Refusal) as refused:
            self.load(files)
        assert set(self.zone.path.rglob("*")) == before
        return str(refused.value)

    def rows(self, columns: str, table: str = "orders", where: str = "true") -> list[Any]:
        """Tuples in the order of arrival, or bare values if there is one column."""
        self.zone.create_views(database(), "raw")
        query = f"select {columns} from raw.{table} where {where} order by _row_id"
        return [row if len(row) > 1 else row[0] for row in database().execute(query).fetchall()]
