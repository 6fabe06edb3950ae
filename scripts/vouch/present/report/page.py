"""Turns a report into its page."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from importlib.resources import files

import jinja2
from markupsafe import Markup

from vouch.core.checks import BASES, SCOPES, Status, Tier, Verdict
from vouch.core.proofs import Proof
from vouch.core.report import CheckState, Report
from vouch.present.figures import number
from vouch.present.report import charts


def render(report: Report, proofs: Sequence[Proof], *, is_published: bool | None = None) -> str:
    """`is_published` is None for a project that has no published file."""
    states = sorted(report.checks, key=_urgency)
    freshness = [state for state in states if state.limit_minutes is not None]
    script = files(__package__).joinpath("report.js").read_text("utf-8")
    page = _environment().get_template("report.html")
    return page.render(
        report=report,
        is_published=is_published,
        states=states,
        counts=Counter(map(_mark, states)),
        blockers=[state.result for state in states if state.result.blocks],
        not_run=[state.result for state in states if state.result.verdict is Verdict.INCOMPLETE],
        totals=[total for total in report.totals if total.headline] or report.totals,
        freshness=freshness,
        current_until=_current_until(freshness),
        matrix=Counter((state.check.scope, state.check.basis) for state in states),
        proofs={(proof.relation, proof.check_name): proof for proof in proofs},
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _urgency(state: CheckState) -> tuple[bool, bool, int]:
    result = state.result
    return not result.blocks, result.verdict is Verdict.PASSED, list(Status).index(result.status)


def _mark(state: CheckState) -> str:
    """How a check is shown. A pass from before its model was built must not look like a pass."""
    if state.result.is_outdated and not state.result.blocks:
        return "outdated" if state.run_at else "never_run"
    return _run_mark(state.result.status, state.result.tier)


def _run_mark(status: Status, tier: Tier) -> str:
    return "warn" if status is Status.FAIL and tier is Tier.GO else status


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "charts": charts,
        "bases": BASES,
        "scopes": SCOPES,
        "run_mark": _run_mark,
    }
    environment.filters |= {
        "number": number,
        "money": lambda amount: "" if amount is None else f"{amount:,.2f}",
        "moment": lambda moment: f"{moment.day} {moment:%b %Y, %H:%M} UTC",
        "duration": _duration,
        "share": _share,
        "mark": _mark,
        "numeric": lambda headings: [f">{heading}" for heading in headings],
    }
    return environment


def _current_until(freshness: list[CheckState]) -> datetime | None:
    """The oldest load among the sources that are expected most often."""
    loads = [
        (
            state.check.kind != "source_fresh",
            state.limit_minutes,
            state.run_at - timedelta(minutes=age),
        )
        for state in freshness
        if state.run_at and (age := state.result.observed) is not None
    ]
    return min(loads)[-1] if loads else None


def _duration(minutes: float) -> str:
    size, unit = (
        (1440, "day") if minutes >= 1440 else (60, "hour") if minutes >= 120 else (1, "minute")
    )
    amount = number(round(minutes / size, 1))
    return f"{amount} {unit}{'' if amount == '1' else 's'}"


def _share(part: Decimal, whole: Decimal) -> str:
    """Never rounded to all or to none, unless it is."""
    if not whole:
        return "-"
    share = part / whole
    return (
        f"{min(max(share, Decimal('0.0001')), Decimal('0.9999')) if 0 < share < 1 else share:.2%}"
    )
