"""What `vouch explain` prints."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from vouch.core.checks import Result, Status, Tier
from vouch.core.explanation import Explanation, Rows
from vouch.core.outcome import is_fault_of_the_code
from vouch.present.cells import cell, grid
from vouch.present.documents import result_document

_WIDTH = 110
_MOST_FILES = 5
_STATES = {
    Status.PASS: "passes",
    Status.WAIVED: "is waived",
    Status.NO_DATA: "had nothing to judge",
    Status.SKIPPED: "did not run",
    Status.ERROR: "could not run, and stops the build",
}
_EFFECTS = {Tier.STOP: "stops the build", Tier.PAUSE: "holds the build", Tier.GO: "only warns"}


def explanation_document(explanation: Explanation, options: Sequence[str]) -> dict[str, object]:
    result = result_document(explanation.result)
    del result["examples"]
    return result | {
        "kind": explanation.kind,
        "finding_count": explanation.finding_count,
        "findings": [
            {"key": f.finding_key, "value": f.finding_value} for f in explanation.findings
        ],
        "rows": asdict(explanation.rows) if explanation.rows else None,
        "commands": [command for command, _ in _commands(explanation, options)],
    }


def describe_explanation(explanation: Explanation, options: Sequence[str]) -> str:
    """`options` are those that a command needs to find the same project and warehouse."""
    result, rows = explanation.result, explanation.rows
    sections = ["\n".join(_heading(result)), "\n".join(_findings(explanation))]
    if rows:
        sections += [_rows(rows), "\n".join(_places(rows))]
    if explanation.hides_findings or (rows and rows.hidden):
        sections.append("Restricted values are hidden. Their owner can add --show-restricted.")
    if commands := list(_commands(explanation, options)):
        lines = (f"  # {purpose}\n  {command}" for command, purpose in commands)
        sections.append("\n".join([f"To do: {(result.remedy or '').strip()}", *lines]))
    return "\n\n".join(filter(None, sections))


def _heading(result: Result) -> Iterator[str]:
    state = _STATES.get(result.status) or f"fails, and {_EFFECTS[result.tier]}"
    yield f"{result.check_name} on {result.relation} {state}."
    if result.description and result.description != result.check_name:
        yield textwrap.indent(result.description.strip(), "  ")
    yield f"  Owner: {result.owner or 'nobody is named'}."
    if result.is_outdated:
        yield "  Its model has been built again since it ran."


def _findings(explanation: Explanation) -> Iterator[str]:
    count, findings = explanation.finding_count, explanation.findings
    if findings:
        waived = "waived " * (explanation.result.status is Status.WAIVED)
        some = f", of which the first {len(findings)}" if count > len(findings) else ""
        yield f"{count:,} {waived}finding(s){some}:"
    for text in dict.fromkeys(map(str, findings)):
        is_error = explanation.result.status is Status.ERROR
        lines = textwrap.fill(cell(text, 1000), _WIDTH, subsequent_indent="  ")
        yield textwrap.indent(text.strip() if is_error else lines, "  ")


def _rows(rows: Rows) -> str:
    """As many columns as fit, of which the key and the judged ones come first."""
    lines = [[cell(name) for name in rows.examples[0].values]] if rows.examples else []
    lines += [list(map(cell, row.values.values())) for row in rows.examples]
    origins = ["delivered in", *(", ".join(row.origins) for row in rows.examples)]
    ends = [[origin] * any(origins[1:]) for origin in origins]
    table = ""
    for count in range(len(lines[0]) if lines else 0, 0, -1):
        table = grid([line[:count] + end for line, end in zip(lines, ends, strict=True)])
        if count <= 3 or max(map(len, table.splitlines())) <= _WIDTH:
            break
    heading = f"{rows.count:,}{f' of {rows.total:,}' if rows.total else ''} rows {rows.what}:"
    return f"{heading}\n{textwrap.indent(table, '  ')}".rstrip()


def _places(rows: Rows) -> Iterator[str]:
    if rows.concentrations:
        yield "They concentrate where:"
    elif 10 <= rows.count < (rows.total or 0):
        yield "They concentrate in no one value, day or month."
    for each in rows.concentrations:
        shares = f"{each.share:.0%} of them, and {_percent(each.share_of_all)} of all rows"
        yield f"  {each.column} is {cell(each.value)}: {shares}"
    if rows.files:
        yield "They come from:"
    for file, count in list(rows.files.items())[:_MOST_FILES]:
        yield f"  {file}: {count:,} line(s)"
    if len(rows.files) > _MOST_FILES:
        yield f"  and {len(rows.files) - _MOST_FILES} more files"


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else f"{share:.0%}"


def _commands(explanation: Explanation, options: Sequence[str]) -> Iterator[tuple[str, str]]:
    def command(*words: str) -> str:
        return shlex.join(["vouch", *words, *options])

    result, rows = explanation.result, explanation.rows
    if result.status not in (Status.FAIL, Status.ERROR):
        return
    signature = ("--by", "NAME", "--reason", "TEXT")
    if explanation.looks_back:
        yield command("diff", result.relation), "See all that differs from what is published"
    if rows and rows.deliveries:
        yield command("build", "--data", "DIR"), "Load corrected files"
        if len(rows.deliveries) == 1 and result.blocks:
            withdrawal = command("withdraw", str(rows.deliveries[0]), *signature)
            yield withdrawal, "Or take the whole delivery out, and build again"
    else:
        yield command("build"), "Build again, once the data or the model is corrected"
    if not is_fault_of_the_code(result):
        yield command("waive", result.check_name, *signature), "Or accept these findings"
