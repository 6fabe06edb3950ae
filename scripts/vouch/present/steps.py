"""What to do next, as commands to paste."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vouch.core.outcome import is_fault_of_the_code
from vouch.present.wording import Blocker, Commands


@dataclass(frozen=True)
class Step:
    purpose: str
    command: str


def ways_out(
    blockers: Sequence[Blocker], commands: Commands, *, takes_files: bool, held: Sequence[int]
) -> Iterator[Step]:
    """Of a build that did not pass. `held` are the deliveries that could be withdrawn."""
    yield Step("See what lies behind it", commands.explain(blockers[0].result))
    if any(is_fault_of_the_code(each.result) for each in blockers):
        yield Step("Mend the model or the test, and build again", commands.line("build"))
        return
    if takes_files:
        yield Step("Load corrected files", commands.line("build", "--data", "DIR"))
    else:
        yield Step("Correct the sources or the models, and build again", commands.line("build"))
    if held:
        yield Step("Or take the delivery out, and build again", commands.withdraw(held[0]))
    if not (causes := [each.result for each in blockers if each.can_be_waived]):
        return
    is_all = 1 < len(causes) == len(blockers)
    waiver = commands.waive() if is_all else commands.waive(*causes)
    yield Step("Or, if the data is right, accept the findings and build again", waiver)


def describe_steps(steps: Sequence[Step], heading: str = "Next:") -> str:
    """The block can be pasted into a shell."""
    return "\n".join([heading, *(f"  # {step.purpose}\n  {step.command}" for step in steps)])
