"""Tells the failures and gaps that a change brings from those that its base already had."""

from collections.abc import Mapping, Sequence

from vouch.analysis import coverage_baseline
from vouch.analysis.coverage import Gap, Judge
from vouch.analysis.review.weakening import Pairing
from vouch.core.checks import Result, Status
from vouch.core.review import Failure, Problem, Review
from vouch.dbt_bridge.review.revision import Revision

_FAILING = (Status.FAIL, Status.ERROR)


def add_failures(
    review: Review, before: Sequence[Result], pairing: Pairing, unbuilt: Sequence[str]
) -> None:
    """`unbuilt` has the changed models that were not built, and so were not judged."""
    earlier = {(result.relation, result.check_name): result for result in before}
    for result in (result for result in review.results if result.status in _FAILING):
        name = result.relation, result.check_name
        old = earlier.get(pairing.earlier.get(name, name))
        if old and not _is_worse(result, old) and not _is_why_unbuilt(result, unbuilt):
            review.old_failures.append(result)
        else:
            review.new_failures.append(Failure(result, old))
    if not (review.blocking_failures or review.problems):
        text = "It was not built, because something that it reads fails to build."
        review.problems += [Problem(name, text) for name in unbuilt]


def add_gaps(
    review: Review, head: Revision, base: Revision | None, renamed: Mapping[str, str]
) -> None:
    """`renamed` gives the change's id for each renamed model of the base."""
    if base:
        names = {base.relation(old): head.relation(new) for old, new in renamed.items()}
        known = {(names.get(gap.relation, gap.relation), gap.requirement) for gap in _gaps(base)}
        existed = {*names.values(), *map(base.relation, base.graph.all)}
    else:
        known = coverage_baseline.read(coverage_baseline.path_in(head.dbt.project)) or set()
        existed = set()
    for gap in _gaps(head):
        if gap.key in known:
            review.old_gaps.append(gap.key)
        elif not head.has_hooks or (gap.relation in existed and review.weakenings):
            review.tolerated_gaps.append(f"{gap.relation} lacks {gap.requirement}")
        else:
            review.problems.append(Problem(f"{gap.relation} lacks {gap.requirement}", gap.remedy))


def _is_worse(new: Result, old: Result) -> bool:
    return (
        new.status is not old.status
        or (new.blocks and not old.blocks)
        or (new.observed or 0) > (old.observed or 0)
    )


def _is_why_unbuilt(result: Result, unbuilt: Sequence[str]) -> bool:
    return result.status is Status.ERROR and result.relation in unbuilt


def _gaps(revision: Revision) -> list[Gap]:
    judge = Judge(revision.graph)
    return judge.ranked_gaps(judge.models(), judge.source_gaps())
