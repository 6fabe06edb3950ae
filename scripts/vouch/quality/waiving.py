"""Turns the findings of the latest build into waivers."""

import difflib
from collections.abc import Sequence
from datetime import date, timedelta

from vouch.core.checks import Finding, Result, Status
from vouch.core.errors import Refusal
from vouch.core.outcome import is_fault_of_the_code
from vouch.core.sql import Row
from vouch.core.warehouse import Warehouse
from vouch.quality import waivers
from vouch.quality.outcome import results_in
from vouch.quality.store import Store, open_store

MOST_FINDINGS = 10_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def waive(
    warehouse: Warehouse,
    checks: Sequence[str],
    by: str,
    reason: str,
    today: date,
    expires: date | None,
) -> list[Row]:
    """Accept what these checks found, or with none named, all that block. Returns the waivers."""
    if not (by.strip() and reason.strip()):
        raise Refusal("A waiver needs a name after --by and a reason after --reason.")
    if expires and expires < today:
        raise Refusal(f"--expires {expires} is before today, {today}.")
    granted = []
    with open_store(warehouse.work) as store:
        results = results_in(store)
        lifetimes = {
            (row["check_name"], row["relation"]): today + timedelta(row["waiver_days"])
            for row in store.rows("from quality.checks")
            if row.get("waiver_days")
        }
        for result in _named(results, checks) if checks else _blocking(results):
            last_day = expires or lifetimes.get((result.check_name, result.relation))
            granted += [
                {name: _as_text(value) for name, value in vars(finding).items()}
                | {"waived_by": _as_text(by), "reason": _as_text(reason)}
                | {"waived_on": str(today), "expires_on": str(last_day or "")}
                for finding in _open_findings(store, result)
            ]
    held = waivers.read(warehouse.waivers)
    waivers.write(warehouse.waivers, held + [waiver for waiver in granted if waiver not in held])
    return granted


def _named(results: Sequence[Result], checks: Sequence[str]) -> list[Result]:
    for check in checks:
        statuses = [result.status for result in results if result.check_name == check]
        if not statuses:
            close = difflib.get_close_matches(check, [r.check_name for r in results], n=1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise Refusal(f"The latest build has no check named {check}.{hint}")
        if Status.FAIL not in statuses:
            raise Refusal(f"{check} has no findings to waive: its status is {statuses[0]}.")
    return _waivable([result for result in results if result.check_name in checks])


def _blocking(results: Sequence[Result]) -> list[Result]:
    if not (blocking := [result for result in results if result.blocks]):
        raise Refusal("Nothing blocks the latest build, so there is nothing to waive.")
    return _waivable(blocking)


def _waivable(results: list[Result]) -> list[Result]:
    if broken := ", ".join(r.check_name for r in results if is_fault_of_the_code(r)):
        raise Refusal(f"An error cannot be waived, nor a failing unit test. Mend {broken} first.")
    return results


def _open_findings(store: Store, result: Result) -> list[Finding]:
    findings = store.rows(
        "select distinct check_name, relation, finding_key, finding_value from quarantine.findings "
        "where status = 'fail' and check_name = ? and relation = ? order by all limit ?",
        result.check_name,
        result.relation,
        MOST_FINDINGS + 1,
    )
    if len(findings) > MOST_FINDINGS:
        raise Refusal(
            f"{result.check_name} has more than {MOST_FINDINGS:,} findings, which nobody can "
            "review. Correct the data, or give the check a tolerance."
        )
    return [Finding(**finding) for finding in findings]


def _as_text(value: str) -> str:
    """A leading quote keeps a spreadsheet from running the cell. The gate takes it off again."""
    return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
