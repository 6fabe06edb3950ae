"""Completes the drafts of new tables from their rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from vouch.analysis.design import keys, marts
from vouch.analysis.design.numbers import with_number_types
from vouch.analysis.design.rules import RuleBook
from vouch.analysis.suggest.laws import find_laws
from vouch.core.drafts import Draft
from vouch.core.sql import identifier
from vouch.core.suggestions import Table
from vouch.dbt_bridge.macros import Macros
from vouch.engines.session import Session


def design(
    session: Session, drafts: Sequence[Draft], raws: Mapping[str, str], clock: datetime
) -> list[Draft]:
    """`raws` has each table's raw view, as SQL."""
    drafts = [with_number_types(session, draft, raws[draft.name]) for draft in drafts]
    tables = [_staged(session, draft, raws[draft.name]) for draft in drafts]
    studies = find_laws(session, tables, clock)
    book = RuleBook(session, {draft.staging: draft.name for draft in drafts})
    designed = []
    for draft, table in zip(drafts, tables, strict=True):
        study, raw = studies[table.name], raws[draft.name]
        draft = replace(
            draft,
            rows=session.value(f"select count(*) from {raw} where _is_current"),
            key=keys.choose(session, draft, table.sql, raw, study),
            has_stages=bool(study.stages),
            restricted=list(study.personal),
        )
        designed.append(marts.declared(session, book.with_rules(draft, study), table.sql))
    return designed


def _staged(session: Session, draft: Draft, raw: str) -> Table:
    """The rows as staging will type them. A row that was merely sent twice hides no key."""
    names = [field.name for field in draft.fields]
    typed = Macros()._typed_rows(raw, names, draft.types, draft.missing_values)
    table = identifier(draft.staging)
    session.execute(f"""
        create temporary table {table} as
        select {", ".join(map(identifier, names))}, min(_row_id) as _row_id
        from ({typed})
        where _defect is null
        group by all
    """)
    columns = [column for column in session.columns(table) if column.name in names]
    return Table(draft.staging, table, columns)
