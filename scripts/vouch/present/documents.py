"""What --json prints."""

from vouch.core.checks import Result
from vouch.core.outcome import Outcome


def outcome_document(outcome: Outcome) -> dict[str, object]:
    return vars(outcome) | {
        "results": list(map(result_document, outcome.results)),
        "ledger": list(map(vars, outcome.ledger)),
        "totals": list(map(vars, outcome.totals)),
    }


def result_document(result: Result) -> dict[str, object]:
    return vars(result) | {"examples": list(map(str, result.examples)) or None}
