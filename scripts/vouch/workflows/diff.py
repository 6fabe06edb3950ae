"""`vouch diff`: the latest build against what is published, or two files or relations."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vouch.analysis.diff.comparison import Comparison
from vouch.analysis.diff.export import write_rows
from vouch.analysis.diff.relations import EXAMPLES, diff_relations, summarise
from vouch.analysis.diff.sides import Side
from vouch.core.columns import find_column
from vouch.core.diff import Declared, Diffs, RelationDiff, Tolerance
from vouch.core.errors import Refusal
from vouch.core.location import Location
from vouch.core.sql import identifier
from vouch.engines.session import Session
from vouch.loading.single_file import is_data_file
from vouch.publish.project_store import MODELS
from vouch.workflows.operands import Reading, open_operands
from vouch.workflows.work_area import open_work


@dataclass(frozen=True)
class Options:
    key: Sequence[str] = ()
    ignored: Sequence[str] = ()
    tolerance: Tolerance | None = None
    examples: int = EXAMPLES
    output: Path | None = None
    shows_restricted: bool = False

    def applied_to(self, declared: Declared) -> Declared:
        return replace(
            declared,
            key=self.key or declared.key,
            ignored=[*declared.ignored, *self.ignored],
            restricted=() if self.shows_restricted else declared.restricted,
        )


def diff_build(location: Location, mart: str | None, options: Options) -> Diffs:
    """Every mart, or the one that is named."""
    if mart and is_data_file(mart):
        raise Refusal(f"Name the file to compare with: vouch diff {mart} NEW.")
    if not mart and (options.key or options.output):
        raise Refusal("--key and --output are for one mart. Name it: vouch diff MART.")
    with open_work(location) as work:
        work.require_a_run()
        recorded = work.recorded
        built, published = (
            {row["relation"]: row for row in recorded.rows(table) if row["is_published"]}
            for table in (recorded.table("quality", "models"), f"{work.baseline}.{MODELS}")
        )
        relations, not_compared = [], {}
        for name in _chosen(sorted(built.keys() | published.keys()), mart):
            subject, old, new = recorded.subject(name), None, None
            if line := published.get(name):
                old = f"{work.baseline}.{identifier(line['baseline_name'])}"
            if line := built.get(name):
                # A work file also shows what Spark built, under plain names.
                is_work_file = work.warehouse and not work.warehouse.target()
                plain = identifier(line["schema_name"], line["table_name"])
                new = plain if is_work_file else subject.table or plain
            if new and not recorded.exists(new):
                not_compared[name] = "it is ephemeral, or it was not built"
                continue
            # A mart without a key has no rows to pair.
            own = options if mart or subject.declared.key else replace(options, tolerance=None)
            own = own if mart else replace(own, ignored=())
            declared = options.applied_to(subject.declared)
            relations.append(_diff_mart(work.session, name, old, new, declared, own))
        was = "what is published" if published else "nothing is published yet"
        return Diffs(was, f"the latest build, in {work.place}", relations, not_compared)


def diff_pair(location: Location, old: str, new: str, reading: Reading, options: Options) -> Diffs:
    with open_operands(location, old, new, reading) as operands:
        declared = options.applied_to(operands.declared)
        diff = _diff(operands.session, operands.name, operands.old, operands.new, declared, options)
    return Diffs(old, new, [diff])


def _chosen(marts: list[str], mart: str | None) -> list[str]:
    if mart and mart not in marts:
        close = "".join(
            f" Did you mean {name}?" for name in difflib.get_close_matches(mart, marts, 1)
        )
        raise Refusal(f"{mart} is not a mart.{close} To compare files or relations, name two.")
    return [mart] if mart else marts


def _diff_mart(
    session: Session,
    name: str,
    old: str | None,
    new: str | None,
    declared: Declared,
    options: Options,
) -> RelationDiff:
    if old and new:
        return _diff(session, name, Side.of(session, old), Side.of(session, new), declared, options)
    if options.output:
        raise Refusal(f"{name} has only one version, so there are no differing rows to write.")
    return diff_relations(session, name, old, new, declared)


def _diff(
    session: Session, name: str, old: Side, new: Side, declared: Declared, options: Options
) -> RelationDiff:
    for column in options.key:
        for which, side in (("old", old), ("new", new)):
            if not find_column(side.columns, column):
                raise _no_column("--key", column, f"the {which} version", side)
    for column in options.ignored:
        if not find_column(old.columns + new.columns, column):
            raise _no_column("--ignore", column, "either version", new)
    comparison = Comparison(session, old, new, declared, options.tolerance)
    with comparison.run():
        if options.output:
            write_rows(comparison, options.output)
        return summarise(comparison, name, options.examples)


def _no_column(option: str, column: str, where: str, side: Side) -> Refusal:
    names = ", ".join(column.name for column in side.columns[:30])
    return Refusal(f"{option} names {column}, which is not a column of {where}. It has {names}.")
