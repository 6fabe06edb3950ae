"""Compares the models that the base's trial built with those of the change's."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from vouch.analysis.diff.declared import declared_by
from vouch.analysis.diff.relations import diff_relations
from vouch.core.diff import Declared
from vouch.core.errors import Refusal
from vouch.core.review import Problem, Review
from vouch.dbt_bridge.review.trial import Trial
from vouch.engines.session import Session, SqlError

ColumnPairs = dict[str, list[tuple[str, str]]]
"""For each relation, each column that is gone paired with each that is new."""
Version = tuple[Trial, str]
"""A trial, and a model's id in it."""


def add_differences(
    review: Review, session: Session, then: Trial, now: Trial, renamed: Mapping[str, str]
) -> ColumnPairs:
    """Only published models get into the review, but a column of any may have been renamed."""
    pairs: ColumnPairs = {}
    for old, new in _versions(then, now, renamed):
        versions = [version for version in (new, old) if version]
        name = versions[0][0].revision.relation(versions[0][1])
        is_published = any(id in trial.published for trial, id in versions)
        before, after = (version and version[0].sql_name(version[1]) for version in (old, new))
        try:
            for trial, id in versions:
                if id not in trial.built:
                    raise Refusal(
                        f"It did not build in the {'base' if trial is then else 'change'}."
                    )
            if before and after:
                were, are = ({c.name for c in session.columns(table)} for table in (before, after))
                pairs[name] = list(product(sorted(were - are), sorted(are - were)))
            if is_published:
                declared = _declared(versions)
                review.relations.append(diff_relations(session, name, before, after, declared))
        except (SqlError, Refusal) as error:
            review.uncompared += [Problem(name, str(error))] if is_published else []
    return pairs


def _versions(
    then: Trial, now: Trial, renamed: Mapping[str, str]
) -> Iterator[tuple[Version | None, Version | None]]:
    successors = {old: renamed.get(old, old) for old in sorted(then.wanted)}
    for old, new in successors.items():
        yield (then, old), (now, new) if new in now.wanted else None
    for new in sorted(now.wanted - set(successors.values())):
        yield None, (now, new)


def _declared(versions: list[Version]) -> Declared:
    """As the change declares it. What it takes away is still known from the base."""
    found = [declared_by(trial.revision.graph, trial.revision.nodes[id]) for trial, id in versions]
    new, old = found[0], found[-1]
    return replace(
        new,
        key=new.key or old.key,
        money=new.money or old.money,
        restricted=[*new.restricted, *old.restricted],
        ignored=[name for name in new.ignored if name in old.ignored],
    )
