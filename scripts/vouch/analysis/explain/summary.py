"""Sums up the rows that were picked out: a few of them, what they share and their files."""

from collections.abc import Sequence

from vouch.analysis.explain.concentration import concentrations
from vouch.analysis.explain.origins import TRACED, Link, trace
from vouch.analysis.explain.rows import BEHIND, Picked
from vouch.core.columns import Column, find_column, folded
from vouch.core.diff import RESTRICTED
from vouch.core.explanation import Rows, ShownRow, Subject
from vouch.core.sql import identifier, literal
from vouch.engines.session import Session

_MOST_ORIGINS = 3


def summarise_rows(
    session: Session, subject: Subject, picked: Picked, restricted: Sequence[str], most: int
) -> Rows | None:
    if not (count := session.value(f"select count(*) from {BEHIND}")):
        return None
    among = picked.among or BEHIND
    total = session.value(f"select count(*) from {among}")
    columns = session.columns(BEHIND)
    hidden = [column.name for column in columns if folded(column.name) in map(folded, restricted)]
    judged, named, key, flags = (
        [column for name in names if (column := find_column(columns, name))]
        for names in (
            picked.columns,
            picked.named,
            subject.declared.key,
            subject.relation.get("rule_columns", ()),
        )
    )
    # That failing rows share their failing value, or their flag, is no news.
    everywhere = {column.name for column in session.columns(among)}
    facets = [c for c in columns if c not in judged + flags and c.name in everywhere - set(hidden)]
    own = [column for column in columns if column not in flags and column.name[:1] != "_"]
    found = concentrations(session, facets, among, count, total)
    telling = [column for each in found for column in columns if column.name == each.column]
    shown = (
        list(dict.fromkeys([*(c for c in key if c in own), *judged, *named, *telling, *own]))
        or columns
    )

    link = trace(session, subject, BEHIND, columns, [*picked.columns, *picked.named])
    places = f"select file, delivery, count(*) from {TRACED} group by 1, 2 order by 3 desc, 1, 2"
    files = session.execute(places).tuples if link else []
    return Rows(
        picked.what,
        count,
        total if picked.among else None,
        _examples(session, shown, hidden, link, most),
        found,
        {_file(file, delivery): rows for file, delivery, rows in files if file},
        sorted({delivery for _, delivery, _ in files if delivery is not None}),
        hidden,
    )


def _examples(
    session: Session, columns: list[Column], hidden: list[str], link: Link | None, most: int
) -> list[ShownRow]:
    texts = [f"cast({identifier(column.name)} as text)" for column in columns]
    order = [
        identifier(BEHIND, column.name) if column.is_number else f'{text} collate "C"'
        for column, text in zip(columns[:5], texts, strict=False)
    ]
    selected = ", ".join(texts + (link.texts(BEHIND) if link else []))
    found = session.execute(
        f"select {selected} from {BEHIND} order by {', '.join(order)} limit {most}"
    )
    return [
        ShownRow(
            {
                column.name: RESTRICTED
                if column.name in hidden and text is not None
                else column.shown(text)
                for column, text in zip(columns, row, strict=False)
            },
            _origins(session, row[len(columns) :]) if link else (),
        )
        for row in found.tuples
    ]


def _origins(session: Session, link: Sequence[str | None]) -> list[str]:
    if None in link:
        return []
    same = " and ".join(f"link_{n} = {literal(text)}" for n, text in enumerate(link, 1))
    places = f"select file, line from {TRACED} where {same} order by 1, 2 limit {_MOST_ORIGINS}"
    return [
        f"{file}:{line}" if line else file for file, line in session.execute(places).tuples if file
    ]


def _file(file: str, delivery: int | None) -> str:
    return f"{file} of delivery {delivery}" if delivery is not None else file
