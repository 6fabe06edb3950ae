"""Traces rows to the files and lines in which they were delivered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vouch.core.columns import Column, find_column
from vouch.core.explanation import Subject
from vouch.core.sql import identifier
from vouch.engines.session import Session, SqlError

TRACED = "vouch_traced"
"""A temporary table of the link's columns as link_1 and so on, with file, line and delivery."""


@dataclass(frozen=True)
class Link:
    """A model whose rules name an origin, and the columns that the rows share with it."""

    origin: Mapping[str, Any]
    columns: Sequence[str]

    def texts(self, table: str) -> list[str]:
        return [f"cast({identifier(table, name)} as text)" for name in self.columns]


def trace(
    session: Session, subject: Subject, rows: str, columns: list[Column], judged: Sequence[str]
) -> Link | None:
    """Fills TRACED. None if the rows hold no origin's key, or its files are out of reach."""
    try:
        if not (link := _best_link(session, subject, columns, judged)):
            return None
        origin = link.origin
        source = session.columns(origin["source"])
        file, line, delivery = (
            identifier("origin", column.name) if column else "null"
            for column in (
                find_column(source, origin.get(name) or "") for name in ("file", "line", "delivery")
            )
        )
        same_row = " and ".join(f"origin.{name} = model.{name}" for name in origin["key_sql"])
        is_wanted = " and ".join(map("{} = {}".format, link.texts("wanted"), link.texts("model")))
        links = (f"{text} as link_{n}" for n, text in enumerate(link.texts("model"), 1))
        session.execute(f"""
            drop table if exists {session.temporary}.{TRACED};
            create temporary table {TRACED} as
            select {", ".join(links)}, {file} as file, {line} as line, {delivery} as delivery
            from {origin["model"]} as model
            inner join (select * from {origin["source"]} where {origin["current"]}) as origin
                on {same_row}
            where exists (select 1 from {rows} as wanted where {is_wanted})
        """)
    except SqlError:
        return None
    return link


def _best_link(
    session: Session, subject: Subject, columns: list[Column], judged: Sequence[str]
) -> Link | None:
    """The origin that has a judged column, and of several the one with the longest key."""
    ranked = []
    for origin in subject.relation.get("origins", ()):
        # A row's own number means nothing in another table, so others are reached by their grain.
        is_own = origin["model"] == subject.table
        for key in [origin["key"]] * is_own + [origin["grain"]]:
            shared = [find_column(columns, name) for name in key]
            if shared and all(shared):
                held = session.columns(origin["model"])
                has_judged = any(find_column(held, name) for name in judged)
                link = Link(origin, [column.name for column in shared if column])
                ranked.append(((is_own, has_judged, len(key)), link))
                break
    return max(ranked, key=lambda entry: entry[0])[1] if ranked else None
