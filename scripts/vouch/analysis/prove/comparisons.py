"""Proves the checks that compare with the last publication. The package makes their faults."""

from collections.abc import Iterator

from vouch.analysis.prove.scratch import Scratch
from vouch.core.proofs import Proof
from vouch.dbt_bridge.compiled import Compiled
from vouch.engines.session import SqlError

_FAULTS = {
    "rules_steady": "every rule broken",
    "rows_kept": "emptied_table",
    "values_kept": "null in every judged column",
    "new_rows_alike": "new rows with no values",
    "time_moves_on": "events ten years earlier",
    "closed_months_kept": "dropped_rows in a closed month",
}


def prove_comparisons(compiled: Compiled, scratch: Scratch) -> Iterator[Proof]:
    for kind, findings in sorted(compiled.faulted.items()):
        checks = [check for check in compiled.plan.comparisons if check.kind == kind]
        try:
            failing = f"select * from ({findings}\n) as found where status = 'fail'"
            found = scratch.rows(scratch.before_a_comparison + failing)
        except SqlError as error:
            yield from (
                Proof(check.check_name, check.relation, "error", str(error)) for check in checks
            )
            continue
        failed = {row["check_name"] for row in found}
        for check in checks:
            if check.check_name in failed:
                evidence = f"{_FAULTS[kind]} in {check.relation}"
                yield Proof(check.check_name, check.relation, "proved", evidence)
            else:
                yield Proof(check.check_name, check.relation, "unproved", "No fault made it fail.")
