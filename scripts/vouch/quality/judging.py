"""Gives tests that ran without the hook their status, tier and verdict, by the hook's own SQL."""

import json
from collections.abc import Iterator, Mapping, Sequence

from vouch.core.checks import Result, Verdict
from vouch.core.sql import Row, literal
from vouch.dbt_bridge.plan import COMPARISON, DbtResult, Plan
from vouch.engines.duckdb import Connection, connect, rows

_CHECK = {"check_name": "varchar", "relation": "varchar", "tier": "varchar"}
_REACHED = _CHECK | {
    "dbt_status": "varchar",
    "failures": "double",
    "error_if": "varchar",
    "is_measured": "boolean",
    "is_on_probation": "boolean",
}
_TALLY = _CHECK | {
    "open_findings": "bigint",
    "waived_findings": "bigint",
    "is_undecided": "boolean",
    "measured": "double",
}


class Judge:
    def __init__(self, plan: Plan, connection: Connection | None = None) -> None:
        self.plan, self.connection = plan, connection or connect()

    def results(self, ran: Mapping[str, DbtResult], judged_before: list[Row]) -> list[Result]:
        """One for each test, for each rule that a test judges, and for each comparison."""
        reached = {(row["check_name"], row["relation"]): row for row in self._reached(ran)}
        tally = [row for result in ran.values() for row in result.tally.values()]
        _create(self.connection, "reached", list(reached.values()), _REACHED)
        _create(self.connection, "tally", tally, _TALLY)
        _create(self.connection, "judged_before", judged_before, _CHECK | {"is_waived": "boolean"})
        judged = {
            (row["check_name"], row["relation"]): row
            for row in rows(self.connection, self.plan.results_query)
        }
        return [Result.from_row(row | judged[check]) for check, row in reached.items()]

    def verdict(self, results: Sequence[Result]) -> Verdict:
        found = [{"verdict": verdict} for verdict in {result.verdict for result in results}]
        _create(self.connection, "results", found, {"verdict": "varchar"})
        return Verdict(rows(self.connection, self.plan.verdict_query)[0]["verdict"])

    def _reached(self, ran: Mapping[str, DbtResult]) -> Iterator[Row]:
        yield from map(vars, self.plan.comparisons if COMPARISON in ran else ())
        for test in self.plan.all_tests:
            (own, *rules), result = test.checks, ran[test.id]
            is_error = result.status == "error"
            has_message = is_error or (own.kind == "unit_test" and result.status == "fail")
            yield vars(own) | {
                "dbt_status": result.status,
                "failures": result.failures,
                "examples": [("", result.message)] if has_message else [],
            }
            # dbt has no word for a rule, whose status comes from its findings.
            if self.plan.store_prefix is not None and not is_error:
                yield from map(vars, rules)


def _create(connection: Connection, table: str, found: list[Row], types: dict[str, str]) -> None:
    text = literal(
        json.dumps([{name: row.get(name) for name in types} for row in found], default=float)
    )
    connection.execute(
        f"create or replace table {table} as "
        f"select unnest(from_json({text}, {literal(json.dumps([types]))}), recursive := true)"
    )
