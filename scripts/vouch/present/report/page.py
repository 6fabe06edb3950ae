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

from vouch.core.checks import BASES, SCOPES, Verdict
from vouch.core.proofs import Proof
from vouch.core.report import CheckState, Report, Setting
from vouch.present import figures, wording
from vouch.present.report import charts, marks
from vouch.present.report.gaps import Gap, gap_of, gaps_in


def render(report: Report, proofs: Sequence[Proof], setting: Setting) -> str:
    results = [state.result for state in report.checks]
    blockers, news = wording.blockers(results), wording.new_or_worse(results)
    leading = [*(blocker.result for blocker in blockers), *news]
    places = {(result.check_name, result.relation): n for n, result in enumerate(leading)}
    states = sorted(report.checks, key=lambda s: (places.get(_name(s), len(places)), marks.rank(s)))
    freshness = [state for state in states if state.limit_minutes is not None]
    gaps, last = gaps_in(states), report.last_publication
    script = files(__package__).joinpath("report.js").read_text("utf-8")
    page = _environment().get_template("report.html")
    return page.render(
        report=report,
        setting=setting,
        commands=wording.Commands(setting.options),
        is_passed=report.verdict is Verdict.PASSED,
        states=states,
        state_of={_name(state): state for state in states},
        counts=Counter(map(marks.of_state, states)),
        blockers=blockers,
        news=states[len(blockers) : len(leading)],
        gaps=gaps,
        undelivered=[s.result for s in gaps.get(Gap.NEVER_DELIVERED, ()) if s.result.blocks],
        headlines=[total for total in report.totals if total.headline],
        published={total.relation: total for total in (last.totals if last else ())},
        freshness=freshness,
        current_until=_current_until(freshness),
        matrix=Counter((state.check.scope, state.check.basis) for state in states),
        proofs={(proof.relation, proof.check_name): proof for proof in proofs},
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _name(state: CheckState) -> tuple[str, str]:
    return state.check.check_name, state.check.relation


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "bases": BASES,
        "scopes": SCOPES,
        "charts": charts,
        "marks": marks,
        "wording": wording,
        "gap_of": gap_of,
    }
    environment.filters |= {
        "number": figures.number,
        "counted": figures.counted,
        "duration": figures.duration,
        "listed": figures.listed,
        "money": lambda amount: "" if amount is None else f"{amount:,.2f}",
        "day": lambda moment: f"{moment.day} {moment:%b %Y}",
        "moment": lambda moment: f"{moment.day} {moment:%b %Y, %H:%M} UTC",
        "share": _share,
        "numeric": lambda headings: [f">{heading}" for heading in headings],
    }
    return environment


def _current_until(freshness: list[CheckState]) -> datetime | None:
    """The oldest load among the sources that are expected most often."""
    loads = [
        (
            state.check.kind != "source_fresh",
            state.limit_minutes,
            state.run_at - timedelta(minutes=state.age_minutes),
        )
        for state in freshness
        if state.run_at and state.age_minutes is not None
    ]
    return min(loads)[-1] if loads else None


def _share(part: Decimal, whole: Decimal) -> str:
    """Never rounded to all or to none, unless it is."""
    if not whole:
        return "-"
    share = part / whole
    return (
        f"{min(max(share, Decimal('0.0001')), Decimal('0.9999')) if 0 < share < 1 else share:.2%}"
    )
