from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence

from vouch.analysis.coverage import Coverage, Gap
from vouch.analysis.coverage_baseline import FILE
from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core.checks import BASES, SCOPES
from vouch.present.terminal import table
from vouch.workflows.coverage import Covered, measure

LISTED_IN_FULL = 12
LEADING = 5


def run(options: Namespace) -> Answer:
    covered = measure(location(options), options.state, record=options.baseline)
    has_gaps = bool(covered.failing or covered.tolerated)
    shows_models = options.details or options.state or not has_gaps
    sections = [
        *_gaps(covered, options.details),
        *("\n".join(_describe(model)) for model in covered.models if shows_models),
        "\n".join(_closing(covered)),
    ]
    document = {
        "models": [vars(model) for model in covered.models],
        "sources": [{"name": name, "gaps": found} for name, found in covered.sources.items()],
        "failing": list(map(vars, covered.failing)),
        "tolerated": list(map(vars, covered.tolerated)),
    }
    return Answer("\n\n".join(sections), document, 1 if covered.failing else 0)


def _gaps(covered: Covered, in_full: bool) -> Iterator[str]:
    if covered.failing:
        yield _list("New gaps" if covered.has_baseline else "Gaps", covered.failing, in_full)
    if covered.tolerated and (in_full or not covered.failing):
        yield _list("Gaps in the baseline", covered.tolerated, in_full)


def _list(heading: str, gaps: Sequence[Gap], in_full: bool) -> str:
    if in_full or len(gaps) <= LISTED_IN_FULL:
        return "\n".join([f"{heading}:", *map(_line, gaps)])
    worst_of_each: dict[str, Gap] = {}
    for gap in gaps:
        worst_of_each.setdefault(gap.relation, gap)
    leading = list(worst_of_each.values())[:LEADING]
    rest = Counter(gap.requirement for gap in gaps if gap not in leading)
    counts = ", ".join(f"{count} {requirement}" for requirement, count in rest.most_common())
    return "\n".join(
        [
            f"{heading} that matter most:",
            *map(_line, leading),
            f"And {rest.total()} more, which --details lists: {counts}.",
        ]
    )


def _line(gap: Gap) -> str:
    reach = ["published"] * gap.is_published + [f"feeds {gap.feeds} published"] * bool(gap.feeds)
    remark = f" ({', '.join(reach)})" if reach else ""
    return f"  {gap.relation}: {gap.requirement}: {gap.remedy}{remark}"


def _closing(covered: Covered) -> Iterator[str]:
    unreviewed = sum(not model.review for model in covered.models)
    yield f"{len(covered.models)} models, {unreviewed} without a plausibility review."
    if covered.closed:
        yield f"{covered.closed} gap(s) are closed, and have left {FILE}. Commit it."
    if covered.has_baseline:
        yield f"{len(covered.failing) or 'No'} new gap(s), and {len(covered.tolerated)} in {FILE}."
    elif covered.failing:
        yield f"{len(covered.failing)} gap(s). To fail only on new ones: vouch coverage --baseline"
    else:
        yield "No gaps."


def _describe(model: Coverage) -> Iterator[str]:
    def cell(scope: str, basis: str) -> str:
        is_excused = model.not_applicable.keys() & {scope, basis, f"{scope}/{basis}"}
        return str(model.matrix[scope][basis] or ("n/a" if is_excused else "."))

    yield model.name
    yield table([["", *BASES], *([f"  {s}", *(cell(s, b) for b in BASES)] for s in SCOPES)])
    for name, reason in model.not_applicable.items():
        yield f"  not applicable, {name}: {reason}"
    if model.review:
        yield f"  reviewed by {model.review['by']} on {model.review['date']}"
