"""The file of `--junit`. It has a case for the command itself, so it agrees with the exit code."""

from pathlib import Path

from vouch.cli.answer import REFUSED, Answer
from vouch.core import project_files
from vouch.present.junit import Case, State, cases_of, document

_ENDINGS: dict[int | None, tuple[State, str]] = {
    None: ("error", "The command did not finish."),
    0: ("passed", ""),
    1: ("failure", "Stopped."),
    # A refusal may quote the data, so its text stays in the log.
    REFUSED: ("error", "Refused. The command's output says why."),
    3: ("failure", "Held."),
}


def write(file: Path, command: str, answer: Answer | None) -> None:
    """Without an answer, the file says that there is none, in place of an earlier run's."""
    name = f"vouch {command}"
    cases = [Case("vouch", name, *_ENDINGS[answer.exit_code if answer else None])]
    if answer:
        cases += [*answer.cases, *cases_of(answer.results)]
    project_files.write(file, document(name, cases))
