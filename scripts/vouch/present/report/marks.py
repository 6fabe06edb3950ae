"""How the page marks a result: with a sign and a word, so that colour is never the only cue."""

from vouch.core.checks import Result, Status, Tier
from vouch.core.report import CheckState, Step
from vouch.present.wording import in_unit

WORDS = {
    "error": ("✕", "Error"),
    "fail": ("✕", "Failed"),
    "skipped": ("?", "Skipped"),
    "outdated": ("?", "Out of date"),
    "never_run": ("?", "Never run"),
    "warn": ("!", "Warning"),
    "waived": ("≈", "Waived"),
    "no_data": ("?", "No data"),
    "note": ("i", "Noted"),
    "pass": ("✓", "Passed"),
}
"""From the most urgent to the least."""


def of_state(state: CheckState) -> str:
    """A pass from before its model was built must not look like a pass."""
    result = state.result
    if result.is_outdated and not result.blocks:
        return "outdated" if state.run_at else "never_run"
    return of_step(result, result)


def of_step(step: Step | Result, result: Result) -> str:
    if step.status is Status.FAIL and step.tier is Tier.GO:
        return "note" if result.action == "note" else "warn"
    return step.status


def rank(state: CheckState) -> int:
    return list(WORDS).index(of_state(state))


def step_in_words(step: Step, result: Result) -> str:
    """What the check observed then, and how that was judged where the figure does not tell."""
    word = WORDS[of_step(step, result)][1].lower()
    if step.observed is None or (step.status is Status.PASS and not result.is_measured):
        return word
    is_plain = (step.status, step.tier) == (result.status, result.tier)
    return in_unit(result, step.observed) + ("" if is_plain else f", {word}")
