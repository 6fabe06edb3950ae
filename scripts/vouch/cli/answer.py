"""What a command prints, and how it exits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from vouch.core.checks import Result, Verdict

if TYPE_CHECKING:
    from vouch.present.junit import Case

REFUSED = 2
EXIT_CODES = {Verdict.PASSED: 0, Verdict.STOPPED: 1, Verdict.PAUSED: 3, Verdict.INCOMPLETE: 3}


@dataclass(frozen=True)
class Answer:
    text: str
    document: object
    """What --json prints in place of the text."""
    exit_code: int = 0
    results: Sequence[Result] = ()
    """The checks that --junit reports."""
    cases: "Sequence[Case]" = ()
    """What else it reports."""
    aside: str = ""
    """The result and the next step, on standard error, where the text is a document of its own."""
