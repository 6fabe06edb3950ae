from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence

from vouch.analysis.coverage import Coverage, Gap
from vouch.analysis.coverage_baseline import FILE
from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core.checks import BASES, SCOPES
from vouch.present.figures import counted
from vouch.present.layout import wrapped
from vouch.present.terminal import table
from vouch.present.wording import Commands
from vouch.workflows.coverage import Covered, measure

LISTED_IN_FULL = 12
LEADING = 5


def run(options: Namespace) -> Answer:
    covered = measure(location(options), options.state, record=options.baseline)
    shows_models = options.details or options.state
    sections = [
        *_gaps(covered, options.details),
        *("\n".join(_describe(model)) for model in covered.models if shows_models),
        "\n".join(_closing(covered, Commands(location(options).placing))),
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
            wrapped(f"And {rest.total():,} more, which --details lists: {counts}."),
        ]
    )


def _line(gap: Gap) -> str:
    reach = ["published"] * gap.is_published + [f"feeds {gap.feeds} published"] * bool(gap.feeds)
    remark = f" ({', '.join(reach)})" if reach else ""
    return "  " + wrapped(f"{gap.relation}: {gap.requirement}: {gap.remedy}{remark}", 4).lstrip()


def _closing(covered: Covered, commands: Commands) -> Iterator[str]:
    unreviewed = sum(not model.review for model in covered.models)
    yield f"{counted(len(covered.models), 'model')}, {unreviewed:,} without a plausibility review."
    if covered.closed:
        yield f"{counted(covered.closed, 'closed gap has', 'closed gaps have')} left {FILE}."
    failing = len(covered.failing)
    if covered.has_baseline:
        new = counted(failing, "new gap") if failing else "No new gaps"
        yield f"{new}, and {len(covered.tolerated):,} in {FILE}."
    else:
        yield f"{counted(failing, 'gap')}." if failing else "No gaps."

    if failing and not covered.has_baseline:
        baseline = commands.line("coverage", "--baseline")
        yield f"Next, close them, or run `{baseline}` to fail only on new ones."
    elif failing:
        yield "Next, close what is new."
    elif covered.has_baseline:
        yield f"Next, commit {FILE} if it has changed."
    else:
        yield f"Next, run `{commands.line('prove')}` to see that the checks can fail."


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
