"""What `vouch prove` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vouch.core.proofs import FaultResult, Proof
from vouch.present.terminal import table
from vouch.present.wording import Commands

NO_SUGGESTION = "# No law of the data tells it apart. Compare the table with another source."


def proofs_document(proofs: Sequence[Proof], faults: Sequence[FaultResult]) -> dict[str, object]:
    return {
        "checks": [vars(proof) for proof in proofs],
        "faults": [
            {
                "relation": result.relation,
                "is_mart": result.is_mart,
                "column": result.column,
                "role": result.role,
                "fault": result.fault,
                "caught_by": result.caught_by,
                "declaration": result.suggestion,
            }
            for result in faults
        ],
    }


def describe_proofs(
    proofs: Sequence[Proof], faults: Sequence[FaultResult], commands: Commands
) -> str:
    marts: dict[str, list[FaultResult]] = {}
    for result in sorted(faults, key=lambda result: result.relation):
        if result.is_mart:
            marts.setdefault(result.relation, []).append(result)
    sections = ["\n".join(_survivors(marts)), _shares_caught(marts), "\n".join(_checks(proofs))]
    if any(result.suggestion for result in faults):
        sections[-1] += (
            f"\nNext, add tests for what was not caught: {commands.line('suggest', '--write')}"
        )
    elif all(proof.status == "proved" for proof in proofs):
        sections[-1] += f"\nNext, publish what passes them: {commands.line('build')}"
    return "\n\n".join(filter(None, sections))


def _survivors(marts: dict[str, list[FaultResult]]) -> Iterator[str]:
    for mart, results in marts.items():
        by_suggestion: dict[str, list[str]] = {}
        for result in sorted(results, key=lambda result: not result.is_vital):
            if not result.caught_by:
                fault = " in ".join(filter(None, [result.fault, result.column]))
                by_suggestion.setdefault(result.suggestion or NO_SUGGESTION, []).append(fault)
        if by_suggestion:
            yield f"Not caught in {mart}. For its data_tests:"
        for suggestion, faults in by_suggestion.items():
            yield f"  # {', '.join(faults)}\n  {suggestion}"


def _shares_caught(marts: dict[str, list[FaultResult]]) -> str:
    def share(results: list[FaultResult]) -> str:
        caught = sum(bool(result.caught_by) for result in results)
        return f"{caught} of {len(results)} ({caught / len(results):4.0%})" if results else "-"

    everything = [result for results in marts.values() for result in results]
    lines = [
        [name, share(results), share([result for result in results if result.is_vital])]
        for name, results in [*marts.items(), ("All marts", everything)]
    ]
    return table([["Faults caught", "all", "rows, keys, money and dates"], *lines])


def _checks(proofs: Sequence[Proof]) -> Iterator[str]:
    counts = Counter(proof.status for proof in proofs)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    yield f"{len(proofs)} checks: {tally}."
    for proof in proofs:
        if proof.status != "proved":
            label = proof.status.upper()
            yield f"  {label:<8} {proof.check_name} on {proof.relation}: {proof.evidence}"
    if counts["unproved"]:
        yield "Mend a check that cannot fail. For one that can, add a fixture to tests/fixtures/."
