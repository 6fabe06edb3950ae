"""What a build did not check. None of it counts as a pass, so the first screen names it."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum

from vouch.core.checks import Status, Verdict
from vouch.core.report import CheckState

_RECONCILIATIONS = ("reconciles", "conserves", "same_rows")


class Gap(StrEnum):
    """From the one that matters most to whoever signs."""

    NOT_RUN = "Not run"
    NOT_RECONCILED = "Not reconciled"
    NEVER_DELIVERED = "Never delivered"
    NO_HISTORY = "Too little history"
    NO_ROWS = "No rows to judge"


def gap_of(state: CheckState) -> Gap | None:
    check, result = state.check, state.result
    if result.verdict is Verdict.INCOMPLETE or result.status is Status.ERROR:
        return Gap.NOT_RUN
    if check.kind == "source_fresh" and state.age_minutes is None:
        return Gap.NEVER_DELIVERED
    if result.status is not Status.NO_DATA:
        return None
    # Against its own source, a reconciliation without data only says that the table is empty.
    if check.kind in _RECONCILIATIONS and check.basis != "source":
        return Gap.NOT_RECONCILED
    return Gap.NO_HISTORY if check.basis in ("production", "temporal") else Gap.NO_ROWS


def gaps_in(states: Sequence[CheckState]) -> dict[Gap, list[CheckState]]:
    found = defaultdict(list)
    for state in states:
        found[gap_of(state)].append(state)
    return {gap: found[gap] for gap in Gap if gap in found}
