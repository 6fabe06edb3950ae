"""Loads a folder as `vouch build` will, but into a scratch raw zone."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from vouch.core.drafts import Draft
from vouch.core.sql import identifier
from vouch.engines.duckdb import Connection
from vouch.loading.catalog import Column, Table
from vouch.loading.raw_zone import RawZone
from vouch.loading.readers.parts import refuse_rival_parts
from vouch.loading.readers.settings import stated_settings

_SCHEMA = "raw"


class Trial:
    """So what a build would refuse, such as an ambiguous date, is refused before any writing."""

    def __init__(self, data: Path, scratch: Path, known: Sequence[Table]) -> None:
        self.data, self.scratch, self.known = data, scratch, known

    def load(self, drafts: Sequence[Draft], connection: Connection, now: datetime) -> None:
        tables = list(map(_declared, drafts))
        raw = RawZone(self.scratch, [*self.known, *tables])
        raw.load(self.data, now)
        raw.views().create(connection, _SCHEMA, tables)

    def relation(self, draft: Draft) -> str:
        return identifier(_SCHEMA, draft.name)

    def refuse_rival_files(self, draft: Draft) -> None:
        """Only its key tells the parts of a table from two exports of it."""
        settings = stated_settings(self.data).get(draft.name)
        if len(draft.files) > 1 and draft.key and not (settings and settings.mode == "delta"):
            for stored in self.scratch.glob(f"*/{draft.name}.parquet"):
                refuse_rival_parts(stored, _declared(draft))


def _declared(draft: Draft) -> Table:
    columns = tuple(
        Column(each.name, each.kind, each.is_optional, (*each.aliases,), each.currency, each.unit)
        for each in draft.fields
    )
    return Table(draft.domain, draft.name, columns, (*draft.aliases,), key=(*draft.key,))
