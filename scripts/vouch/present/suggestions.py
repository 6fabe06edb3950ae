"""What `vouch suggest` prints."""

from collections.abc import Iterator, Sequence

from vouch.core.suggestions import Advice, Advised, NearLaw, Suggestion
from vouch.present.figures import counted
from vouch.present.layout import sections
from vouch.present.terminal import table
from vouch.present.wording import Commands

_MOST_NAMED = 6


def suggestions_document(advised: Advised) -> dict[str, object]:
    return {
        "suggestions": [
            {
                "relation": one.model,
                "check_name": suggestion.check_name,
                "kind": suggestion.law.kind,
                "columns": suggestion.law.columns,
                "statement": suggestion.law.statement,
                "evidence": suggestion.law.evidence,
                "catches": [{"fault": f, "column": column} for f, column in suggestion.catches],
                "declaration": suggestion.declaration,
            }
            for one in advised.advice
            for suggestion in one.suggestions
        ],
        "findings": [
            {
                "relation": one.model,
                "kind": near.law.kind,
                "columns": near.law.columns,
                "statement": near.law.statement,
                "failing_rows": near.failing,
                "judged_rows": near.judged,
                "rows": near.rows,
            }
            for one in advised.advice
            for near in one.findings
        ],
        "relations": [
            {
                "name": one.model,
                "is_mart": one.is_mart,
                "rows": one.rows,
                "faults": one.faults,
                "caught_before": one.caught_before,
                "caught_after": one.caught_after,
            }
            for one in advised.advice
        ],
        "files": advised.written or [],
        "notes": advised.notes,
    }


def describe_suggestions(advised: Advised, commands: Commands) -> str:
    return sections(
        *(list(_suggestions(one)) for one in advised.advice if one.suggestions),
        *(list(_findings(one)) for one in advised.advice if one.findings),
        _shares_caught(advised.advice),
        [*advised.notes, *(f"Wrote {file}" for file in advised.written or ())],
        _result(advised, commands),
    )


def _suggestions(advice: Advice) -> Iterator[str]:
    yield f"For the data_tests of {advice.model}:"
    for suggestion in advice.suggestions:
        law = suggestion.law
        yield f"  # {' '.join(law.statement.split())}. It {law.evidence}."
        yield f"  # Newly catches {_faults(suggestion)}."
        yield f"  {suggestion.declaration}"


def _faults(suggestion: Suggestion) -> str:
    columns: dict[str, list[str]] = {}
    for fault, column in suggestion.catches:
        columns.setdefault(fault, []).extend(filter(None, [column]))
    return "; ".join(
        f"{fault} in {_some(names)}" if names else fault for fault, names in columns.items()
    )


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _findings(advice: Advice) -> Iterator[str]:
    yield f"Nearly true of {advice.model}, and so not suggested:"
    for near in advice.findings:
        yield f"  {near.law.statement}, except in {near.failing:,} of {near.judged:,} rows:"
        yield from _rows(near)


def _rows(near: NearLaw) -> Iterator[str]:
    for row in near.rows:
        yield "    " + ", ".join(f"{name}={'NULL' if v is None else v}" for name, v in row.items())


def _shares_caught(advice: Sequence[Advice]) -> str:
    def line(name: str, models: Sequence[Advice]) -> list[str]:
        faults = sum(one.faults for one in models)
        counts = [sum(o.caught_before for o in models), sum(o.caught_after for o in models)]
        return [name, *(f"{n} of {faults} ({n / faults:4.0%})" if faults else "-" for n in counts)]

    marts = [one for one in advice if one.is_mart]
    lines = [line(one.model, [one]) for one in advice] + [line("All marts", marts)] * bool(marts)
    return table([["Faults caught", "before", "with these"], *lines])


def _result(advised: Advised, commands: Commands) -> str:
    checks = sum(len(one.suggestions) for one in advised.advice)
    findings = sum(len(one.findings) for one in advised.advice)
    to_look_at = f" Look into the {counted(findings, 'finding')} above." if findings else ""
    if not checks:
        return f"No check to add: no law of the data catches a further fault.{to_look_at}"
    if advised.written:
        added = sum(len(one.suggestions) for one in advised.advice if not one.file.is_versioned)
        return (
            f"Added {counted(added, 'check')} to {counted(len(advised.written), 'file')}."
            f"{to_look_at}\n"
            f"Next, read the changes, and run `dbt build` and `{commands.line('prove')}`."
        )
    package = ", and the package that they need" if advised.lacks_package else ""
    return (
        f"{counted(checks, 'check')} suggested.{to_look_at}\n"
        f"Next, run `{commands.line('suggest', '--write')}` to add them{package}."
    )
