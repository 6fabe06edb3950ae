"""What `vouch explain` prints."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict

from vouch.core.checks import Result, Status, Tier
from vouch.core.explanation import Explanation, Rows
from vouch.core.outcome import is_fault_of_the_code
from vouch.present.cells import cell, grid
from vouch.present.documents import result_document
from vouch.present.figures import counted
from vouch.present.layout import width, wrapped
from vouch.present.steps import Step, describe_steps
from vouch.present.wording import Commands, finding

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


def explanation_document(explanation: Explanation, commands: Commands) -> dict[str, object]:
    result = result_document(explanation.result)
    del result["examples"]
    return result | {
        "kind": explanation.kind,
        "finding_count": explanation.finding_count,
        "findings": [
            {"key": f.finding_key, "value": f.finding_value} for f in explanation.findings
        ],
        "rows": asdict(explanation.rows) if explanation.rows else None,
        "commands": [step.command for step in _steps(explanation, commands)],
    }


def describe_explanation(explanation: Explanation, commands: Commands) -> str:
    result, rows = explanation.result, explanation.rows
    sections = ["\n".join(_heading(result)), "\n".join(_findings(explanation))]
    if rows:
        sections += [_rows(rows), "\n".join(_places(rows))]
    if explanation.hides_findings or (rows and rows.hidden):
        sections.append("Restricted values are hidden. Their owner can add --show-restricted.")
    if steps := list(_steps(explanation, commands)):
        remedy = wrapped(f"To do: {result.remedy or ''}")
        sections.append(f"{remedy}\n{describe_steps(steps)}")
    else:
        sections.append(f"Next, run `{commands.line('status')}` to see whether any check blocks.")
    return "\n\n".join(filter(None, sections))


def _heading(result: Result) -> Iterator[str]:
    state = _STATES.get(result.status) or f"fails, and {_EFFECTS[result.tier]}"
    yield wrapped(f"{result.check_name} on {result.relation} {state}.")
    if result.description and result.description != result.check_name:
        yield wrapped(result.description, 2)
    yield f"  Owner: {result.owner or 'nobody is named'}."
    if result.is_outdated:
        yield "  Its model has been built again since it ran."


def _findings(explanation: Explanation) -> Iterator[str]:
    count, findings = explanation.finding_count, explanation.findings
    if findings:
        waived = "waived " * (explanation.result.status is Status.WAIVED)
        some = f", of which the first {len(findings)}" if count > len(findings) else ""
        yield f"{counted(count, f'{waived}finding')}{some}:"
    for text in dict.fromkeys(finding(explanation.result, found) for found in findings):
        if is_fault_of_the_code(explanation.result):
            yield textwrap.indent(text.strip(), "  ")
        else:
            yield wrapped(cell(text, 1000), 4, "  -")


def _rows(rows: Rows) -> str:
    """As many columns as fit, of which the key and the judged ones come first."""
    lines = [[cell(name) for name in rows.examples[0].values]] if rows.examples else []
    lines += [list(map(cell, row.values.values())) for row in rows.examples]
    origins = ["delivered in", *(", ".join(row.origins) for row in rows.examples)]
    ends = [[origin] * any(origins[1:]) for origin in origins]
    table = ""
    for count in range(len(lines[0]) if lines else 0, 0, -1):
        table = grid([line[:count] + end for line, end in zip(lines, ends, strict=True)])
        if count <= 3 or max(map(len, table.splitlines())) <= min(width() - 2, _WIDTH):
            break
    heading = f"Rows that {rows.what}: {rows.count:,}{f' of {rows.total:,}' if rows.total else ''}"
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
        yield f"  {file}: {counted(count, 'line')}"
    if len(rows.files) > _MOST_FILES:
        yield f"  and {counted(len(rows.files) - _MOST_FILES, 'more file')}"


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else f"{share:.0%}"


def _steps(explanation: Explanation, commands: Commands) -> Iterator[Step]:
    result, rows = explanation.result, explanation.rows
    if result.status not in (Status.FAIL, Status.ERROR):
        return
    if explanation.cause:
        yield Step("This probably follows from another check", commands.explain(explanation.cause))
        return
    if explanation.looks_back:
        diff = commands.line("diff", result.relation)
        yield Step("See all that differs from what is published", diff)
    if rows and rows.deliveries and "--demo" not in commands.options:
        yield Step("Load corrected files", commands.line("build", "--data", "DIR"))
        if len(rows.deliveries) == 1 and result.blocks:
            withdrawal = commands.withdraw(rows.deliveries[0])
            yield Step("Or take the whole delivery out, and build again", withdrawal)
    else:
        yield Step("Build again, once the data or the model is corrected", commands.line("build"))
    if not is_fault_of_the_code(result):
        yield Step("Or accept these findings", commands.waive(result))
