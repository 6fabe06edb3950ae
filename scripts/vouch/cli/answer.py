"""What a command prints, and how it exits."""

from dataclasses import dataclass

from vouch.core.checks import Verdict

EXIT_CODES = {Verdict.PASSED: 0, Verdict.STOPPED: 1, Verdict.PAUSED: 3, Verdict.INCOMPLETE: 3}


@dataclass(frozen=True)
class Answer:
    text: str
    document: object
    """What --json prints in place of the text."""
    exit_code: int = 0
