import codecs
import csv
from argparse import Namespace
from pathlib import Path

from vouch.analysis.diff.export import require_writable
from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core.diff import Diffs, Tolerance
from vouch.core.errors import Refusal
from vouch.present.diff import describe_diffs, diffs_document
from vouch.present.wording import Commands
from vouch.workflows.diff import Options, diff_build, diff_pair
from vouch.workflows.operands import Reading


def run(options: Namespace) -> Answer:
    chosen = Options(
        key=_names(options.key),
        ignored=_names(options.ignore),
        tolerance=Tolerance.read(options.tolerance) if options.tolerance else None,
        examples=max(options.examples, 0),
        output=_output(options),
        shows_restricted=options.show_restricted,
    )
    if options.new:
        diffs = diff_pair(location(options), options.old, options.new, _reading(options), chosen)
    elif options.database:
        raise Refusal("--database is for two relations. Name both: vouch diff OLD NEW.")
    else:
        diffs = diff_build(location(options), options.old, chosen)
    is_same = all(diff.is_same for diff in diffs.relations) and not diffs.not_compared
    text = f"{describe_diffs(diffs)}\n{_next_step(options, diffs)}"
    return Answer(text, diffs_document(diffs), int(options.exit_code and not is_same))


def _next_step(options: Namespace, diffs: Diffs) -> str:
    differing = [diff for diff in diffs.relations if not diff.is_same]
    commands = Commands(location(options).placing)
    if options.output:
        return f"Next, open {options.output}, which has all the differing rows."
    if options.new:
        return (
            "Next, add --output rows.csv to get every such row." if differing else "Nothing to do."
        )
    if differing:
        most = max(differing, key=lambda diff: diff.added + diff.removed + diff.changed)
        command = commands.line("diff", most.name, "--output", "rows.csv")
        return f"Next, run `{command}` for a mart's rows."
    return f"Next, run `{commands.line('status')}` to see what is published."


def _names(given: list[str] | None) -> list[str]:
    """Each is a list with commas, in which a name that holds one is in double quotes."""
    lists = csv.reader(given or [], skipinitialspace=True)
    return [name.strip() for names in lists for name in names if name.strip()]


def _output(options: Namespace) -> Path | None:
    if not (path := options.output):
        return None
    require_writable(path)
    compared = (Path(name) for name in (options.old, options.new) if name)
    if path.exists() and any(file.exists() and file.samefile(path) for file in compared):
        raise Refusal(f"--output would overwrite {path}, which is being compared.")
    return Path(path).absolute()


def _reading(options: Namespace) -> Reading:
    try:
        "".encode(options.encoding)
    except LookupError:
        raise Refusal(f"--encoding {options.encoding} is unknown. Try cp1252 or utf-16.") from None
    separator = {"tab": "\t", "\\t": "\t"}.get(options.separator, options.separator)
    if separator is not None and (
        len(separator) != 1 or not separator.isascii() or separator in '"\r\n'
    ):
        raise Refusal("--separator must be one character, such as ';', or the word tab.")
    return Reading(options.database, codecs.lookup(options.encoding).name, separator, options.sheet)
