"""Turns the facts into the page."""

import base64
import hashlib
import json
from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from vouch.core.checks import BASES, SCOPES
from vouch.core.sql import Row
from vouch.present.report import charts
from vouch.present.report.facts import read_facts
from vouch.present.terminal import number

WATERFALL_MONTHS = 12
_URGENCY = ["error", "fail", "skipped", "waived", "no_data", "pass"]


def render(
    database: Path, proofs: Path, *, prefix: str = "", is_published: bool | None = None
) -> str:
    """`is_published` is None for a project that has no published file."""
    facts = read_facts(database, prefix)
    checks = sorted(facts["checks"], key=lambda c: (not blocks(c), _URGENCY.index(c["status"])))
    freshness = [check for check in checks if check["limit_minutes"] is not None]
    script = files(__package__).joinpath("report.js").read_text("utf-8")
    return (
        _environment()
        .get_template("report.html")
        .render(
            facts
            | {
                "run": facts["runs"][0],
                "is_published": is_published,
                "checks": checks,
                "blockers": list(filter(blocks, checks)),
                "totals": [total for total in facts["totals"] if total["headline"]]
                or facts["totals"],
                "months": facts["months"][-charts.MOST_MONTHS :],
                "earlier_months": max(len(facts["months"]) - charts.MOST_MONTHS, 0),
                "freshness": freshness,
                "current_until": _current_until(freshness),
                "matrix": Counter((check["scope"], check["basis"]) for check in checks),
                "steps": _waterfall(facts["arr"][-WATERFALL_MONTHS:]),
                "proofs": json.loads(proofs.read_bytes()) if proofs.exists() else {},
                "script": Markup(script),
                "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            }
        )
    )


def blocks(check: Row) -> bool:
    return bool(check["verdict"] in ("paused", "stopped"))


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"charts": charts, "bases": BASES, "scopes": SCOPES, "blocks": blocks}
    environment.filters |= {
        "number": number,
        "money": lambda amount: "" if amount is None else f"{amount:,.2f}",
        "moment": lambda moment: f"{moment.day} {moment:%b %Y, %H:%M} UTC",
        "duration": _duration,
        "share": _share,
    }
    return environment


def _current_until(freshness: list[Row]) -> datetime | None:
    """The oldest load among the sources that are expected most often."""
    measured = [check for check in freshness if check["observed"] is not None]
    measured = [check for check in measured if check["kind"] == "source_fresh"] or measured
    tightest = min((check["limit_minutes"] for check in measured), default=None)
    return min(
        (
            check["run_at"] - timedelta(minutes=check["observed"])
            for check in measured
            if check["limit_minutes"] == tightest
        ),
        default=None,
    )


def _waterfall(months: list[Row]) -> list[tuple[str, Decimal]]:
    if not months:
        return []
    moves = {
        "New": "new",
        "Expansion": "expansion",
        "Contraction": "contraction",
        "Churn": "churned",
    }
    return [
        ("Starting", months[0]["starting_arr"]),
        *(
            (label, sign * sum((month[f"{name}_arr"] for month in months), Decimal()))
            for (label, name), sign in zip(moves.items(), (1, 1, -1, -1), strict=True)
        ),
        ("Ending", months[-1]["ending_arr"]),
    ]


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
