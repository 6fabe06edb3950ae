"""The figures that the hook keeps of each run, to show beside those of the last publication."""

from collections import defaultdict
from decimal import Decimal

from vouch.core.outcome import Total
from vouch.core.report import LastPublication, MartSize
from vouch.quality.outcome import LAST_PUBLICATION
from vouch.quality.store import Store

_FIGURES = """
    select relation, row_key, observed from quality.measurements
    where check_name = 'vouch_figures' and run_id = $1
    order by relation collate "C"
"""


def read_changes(store: Store, run_id: str) -> tuple[LastPublication | None, list[MartSize]]:
    """`run_id` is that of the latest run."""
    last = next(iter(store.rows(LAST_PUBLICATION)), None)
    now, before = _figures(store, run_id), _figures(store, last["run_id"]) if last else {}
    sizes = {name: int(figures["rows"]) for name, figures in before.items() if "rows" in figures}
    marts = [
        MartSize(name, int(figures["rows"]), sizes.get(name))
        for name, figures in now.items()
        if "rows" in figures
    ]
    totals = [_total(name, figures) for name, figures in before.items() if "total_rows" in figures]
    return LastPublication(last["run_at"], totals) if last else None, marts


def _figures(store: Store, run_id: str) -> dict[str, dict[str, Decimal]]:
    figures: dict[str, dict[str, Decimal]] = defaultdict(dict)
    for row in store.rows(_FIGURES, run_id):
        figures[row["relation"]][row["row_key"]] = Decimal(row["observed"])
    return figures


def _total(relation: str, figures: dict[str, Decimal]) -> Total:
    return Total(
        relation,
        total_rows=int(figures["total_rows"]),
        at_risk_rows=int(figures["at_risk_rows"]),
        total_amount=figures["total_amount"],
        verified_amount=figures["verified_amount"],
        at_risk_amount=figures["total_amount"] - figures["verified_amount"],
        gross_at_risk=figures["gross_at_risk"],
    )
