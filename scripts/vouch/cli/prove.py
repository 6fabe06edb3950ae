import json
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from vouch.analysis.prove.prover import Proof, prove
from vouch.analysis.prove.trial import Attempt
from vouch.cli.answer import Answer
from vouch.cli.arguments import location
from vouch.core import files
from vouch.core.clock import read_clock
from vouch.core.progress import say
from vouch.core.warehouse import Warehouse
from vouch.present.terminal import table
from vouch.workflows.build import Build
from vouch.workflows.locate import locate, open_built

NO_ADVICE = "# No test on this table alone tells it apart. Compare it with another source."


def run(options: Namespace) -> Answer:
    where = location(options)
    folder = locate(where)[1]
    with TemporaryDirectory() as scratch:
        if folder and not folder.exists() and not where.warehouse:
            say("Nothing is built here, so the demo is built in a scratch folder")
            where = replace(where, warehouse=Path(scratch), demo=True)
            now = read_clock(where.as_of, demo=True)
            Build(locate(where)[0], Warehouse(Path(scratch)), now, None, True, where.target).run()
        with open_built(where, as_built=True) as built:
            proofs, attempts = prove(built.invocation, options.seed)
            _remember(proofs, built.proofs)

    document = {"checks": [vars(proof) for proof in proofs], "faults": list(map(_fault, attempts))}
    sections = [
        "\n".join(lines) for lines in (_survivors(attempts), _marts(attempts), _checks(proofs))
    ]
    is_proved = all(proof.status == "proved" for proof in proofs)
    return Answer("\n\n".join(filter(None, sections)), document, 0 if is_proved else 1)


def _remember(proofs: list[Proof], path: Path) -> None:
    """For the report. An error's text can quote data, so it is left out."""
    kept = json.loads(path.read_bytes()) if path.exists() else {}
    for proof in proofs:
        evidence = proof.evidence if proof.status == "proved" else ""
        kept[f"{proof.relation} {proof.check_name}"] = [proof.status, evidence]
    files.write_text(path, json.dumps(kept))


def _fault(attempt: Attempt) -> dict[str, object]:
    return {
        "relation": attempt.relation.name,
        "is_mart": attempt.relation.is_mart,
        "column": attempt.fault.column,
        "role": attempt.fault.role,
        "fault": attempt.fault.name,
        "caught_by": [probe.name for probe in attempt.caught_by],
        "declaration": None if attempt.caught_by else attempt.advice,
    }


def _by_mart(attempts: list[Attempt]) -> dict[str, list[Attempt]]:
    marts: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        if attempt.relation.is_mart:
            marts.setdefault(attempt.relation.name, []).append(attempt)
    return dict(sorted(marts.items()))


def _survivors(attempts: list[Attempt]) -> Iterator[str]:
    for mart, tried in _by_mart(attempts).items():
        by_advice: dict[str, list[str]] = {}
        for attempt in sorted(tried, key=lambda attempt: not attempt.fault.is_vital):
            if not attempt.caught_by:
                fault = " in ".join(filter(None, [attempt.fault.name, attempt.fault.column]))
                by_advice.setdefault(
                    attempt.advice or NO_ADVICE,
                    [],
                ).append(fault)
        if by_advice:
            yield f"Not caught in {mart}. For its data_tests:"
        for advice, faults in by_advice.items():
            yield f"  # {', '.join(faults)}\n  {advice}"


def _marts(attempts: list[Attempt]) -> Iterator[str]:
    def share(tried: list[Attempt]) -> str:
        caught = sum(bool(attempt.caught_by) for attempt in tried)
        return f"{caught} of {len(tried)} ({caught / len(tried):4.0%})" if tried else "-"

    marts = _by_mart(attempts)
    marts["All marts"] = [attempt for tried in marts.values() for attempt in tried]
    lines = [
        [name, share(tried), share([a for a in tried if a.fault.is_vital])]
        for name, tried in marts.items()
    ]
    yield table([["Faults caught", "all", "rows, keys, money and dates"], *lines])


def _checks(proofs: list[Proof]) -> Iterator[str]:
    counts = Counter(proof.status for proof in proofs)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    yield f"{len(proofs)} checks: {tally}."
    for proof in proofs:
        if proof.status != "proved":
            label = proof.status.upper()
            yield f"  {label:<8} {proof.check_name} on {proof.relation}: {proof.evidence}"
    if counts["unproved"]:
        yield "Mend a check that cannot fail. For one that can, add a fixture to tests/fixtures/."
