"""What --json prints."""

from vouch.core.checks import Result
from vouch.core.outcome import Outcome

_FOR_WORDING = ("kind", "scope", "unit", "is_measured", "cell_names", "upstream")


def outcome_document(outcome: Outcome) -> dict[str, object]:
    return vars(outcome) | {
        "results": list(map(result_document, outcome.results)),
        "ledger": list(map(vars, outcome.ledger)),
        "totals": list(map(vars, outcome.totals)),
    }


def result_document(result: Result) -> dict[str, object]:
    fields = {name: value for name, value in vars(result).items() if name not in _FOR_WORDING}
    return fields | {"examples": list(map(str, result.examples)) or None}
