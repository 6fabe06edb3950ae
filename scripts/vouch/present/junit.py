"""Results as JUnit XML, which CI servers show.

The file is kept and passed on, so it names checks and counts, and never the values that they found.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from vouch.core.checks import Result, Status
from vouch.core.progress import printable
from vouch.present.results import title

State = Literal["passed", "failure", "error", "skipped"]
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


@dataclass(frozen=True)
class Case:
    suite: str
    name: str
    state: State = "passed"
    message: str = ""
    details: str = ""


def cases_of(results: Iterable[Result]) -> list[Case]:
    """Only what blocks is a failure. A warning or a waived finding passes, with a remark."""
    return [_case(result) for result in results]


def document(name: str, cases: Sequence[Case]) -> str:
    suites: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        suites[case.suite].append(case)
    root = Element("testsuites", _totals(name, cases))
    for suite, members in suites.items():
        parent = SubElement(root, "testsuite", _totals(suite, members))
        for case in members:
            _add(parent, case)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _case(result: Result) -> Case:
    names = (result.relation, result.check_name)
    if result.blocks:
        details = [result.description, result.remedy and f"To do: {result.remedy}"]
        state: State = "error" if result.status is Status.ERROR else "failure"
        message = f"{result.verdict}: {title(result)}"
        return Case(*names, state, message, "\n".join(filter(None, details)))
    if result.is_outdated:
        return Case(*names, "skipped", "It has not run since its model was built.")
    if result.status in (Status.SKIPPED, Status.NO_DATA):
        return Case(*names, "skipped", result.status)
    if result.status is Status.PASS:
        return Case(*names)
    remark = "waived" if result.status is Status.WAIVED else "warning"
    return Case(*names, message=f"{remark}: {title(result)}")


def _totals(name: str, cases: Sequence[Case]) -> dict[str, str]:
    counts = {total: sum(case.state == state for case in cases) for total, state in _COUNTS.items()}
    return {"name": printable(name), "tests": str(len(cases))} | {
        total: str(count) for total, count in counts.items()
    }


def _add(suite: Element, case: Case) -> None:
    """XML cannot hold control characters, even escaped, so they are spelled out."""
    names = {"classname": printable(case.suite), "name": printable(case.name)}
    element = SubElement(suite, "testcase", names)
    if case.state != "passed":
        outcome = SubElement(element, case.state, message=printable(case.message))
        outcome.text = printable(case.details)
    elif case.message:
        SubElement(element, "system-out").text = printable(case.message)
