"""Reads the figures of each chart that the hook recorded a declaration of."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from vouch.core.charts import Bar, Bars, BrokenChart, Chart, Movement, Waterfall
from vouch.core.sql import Row, identifier, literal
from vouch.quality.store import Store

Declaration = dict[str, Any]
Reasons = Mapping[date | None, list[tuple[str, Decimal]]]

_BUILT_MODELS = """
    select relation, models.schema_name || '.' || models.table_name as name,
        built.schema_name, built.table_name,
        array_agg(array[column_name::text, lower(data_type)]) as columns
    from quality.models
    join ({columns}) as built
        on lower(built.schema_name) = lower(models.schema_name)
        and lower(built.table_name) = lower(models.table_name)
    where database_name = $1
    group by 1, 2, 3, 4
"""


class _NoColumn(Exception):
    pass


class _NotANumber(Exception):
    """PostgreSQL's decimals can be NaN."""


@dataclass(frozen=True)
class _Model:
    name: str
    sql: str
    types: dict[str, str]
    """By each column's name."""

    def column(self, name: str) -> str:
        return identifier(self._stored_name(name))

    def sum(self, name: str, where: str = "true") -> str:
        cast = "::integer" if self.types[self._stored_name(name)] == "boolean" else ""
        added = f"sum({self.column(name)}{cast}) filter (where {where})"
        return f"coalesce({added}, 0)::decimal(38, 2)"

    def sums(self, names: Iterable[str]) -> str:
        return f"array[{', '.join(map(self.sum, names))}]::decimal(38, 2)[]"

    def _stored_name(self, name: str) -> str:
        in_any_case = (stored for stored in self.types if stored.lower() == name.lower())
        if not (stored := name if name in self.types else next(in_any_case, None)):
            raise _NoColumn(f"{self.name} has no column {name}.")
        return stored


def read_charts(store: Store) -> list[Chart]:
    """A chart whose model is not built, or is empty, is left out."""
    # Format 1 has no declarations.
    if "charts" not in store.tables:
        return []
    models = {
        row["relation"]: _Model(
            row["name"],
            identifier(store.database, row["schema_name"], row["table_name"]),
            dict(row["columns"]),
        )
        for row in store.rows(_BUILT_MODELS.format(columns=store.columns_query), store.database)
    }
    declarations = [
        json.loads(row["declaration"])
        for row in store.rows("select * from quality.charts order by chart_number")
    ]
    charts = (_chart(store, d, models) for d in declarations if d["model"] in models)
    return [chart for chart in charts if chart]


def _chart(store: Store, declared: Declaration, models: Mapping[str, _Model]) -> Chart | None:
    """A chart that cannot be drawn says why. It must not keep the verdict from its readers."""
    model, period = models[declared["model"]], declared.get("period", "month")
    heading = declared["title"], declared.get("note", ""), period, model.name
    try:
        if declared["kind"] == "waterfall":
            movements = _movements(store, declared, model)
            return Waterfall(*heading, movements) if movements else None
        flagged = models.get(declared.get("reasons", {}).get("model"))
        reasons = _reasons(store, declared["reasons"], flagged, period) if flagged else {}
        bars = _bars(store, declared, model, period, reasons)
        if bars and flagged and bars[-1].starts_on:
            bars += _undated(store, declared, flagged, reasons)
        return Bars(*heading, bars, has_reasons=bool(flagged)) if bars else None
    except _NoColumn as error:
        return BrokenChart(*heading, str(error))
    except (store.error, _NotANumber):
        # The database's own message can quote data.
        return BrokenChart(
            *heading, f"{model.name} must be readable, with dates for `time` and numbers to add up."
        )


def _bars(
    store: Store,
    declared: Declaration,
    model: _Model,
    period: str,
    reasons: Reasons,
) -> list[Bar]:
    further = {name: declared.get(name, {}) for name in ("counts", "amounts")}
    is_complete = model.column(declared["is_complete"]) if "is_complete" in declared else "true"
    figures = [
        f"bool_and({is_complete}) is not false as is_complete",
        *(f"{model.sum(declared[name])} as {name}" for name in ("total", "verified", "at_risk")),
        f"{model.sums(further['counts'].values())}::double precision[] as counts",
        f"{model.sums(further['amounts'].values())} as amounts",
    ]
    return [
        Bar(
            **row | {name: dict(zip(further[name], row[name], strict=True)) for name in further},
            reasons=reasons.get(row["starts_on"], []),
        )
        for row in _by_period(store, model, declared["time"], period, figures)
    ]


def _undated(store: Store, declared: Declaration, model: _Model, reasons: Reasons) -> list[Bar]:
    """The rows behind the bars that have no time, and so are in no period of the chart's model."""
    time, amount = declared["reasons"]["time"], declared["reasons"]["amount"]
    shared = {label: c for label, c in declared.get("amounts", {}).items() if c in model.types}
    (row,) = store.rows(
        f"select count(*) as undated, {model.sum(amount)} as total, "
        f"{model.sum(amount, where=model.column('is_verified'))} as verified, "
        f"{model.sums(shared.values())} as amounts "
        f"from {model.sql} where isfinite({model.column(time)}) is not true"
    )
    total, verified = row["total"], row["verified"]
    amounts = dict(zip(shared, row["amounts"], strict=True))
    bar = Bar(None, True, total, verified, total - verified, {}, amounts, reasons.get(None, []))
    return [bar] if row["undated"] else []


def _reasons(store: Store, declared: Declaration, model: _Model, period: str) -> Reasons:
    """The model has the columns that apply_rules gives."""
    reason = model.column("quality_issue_reason")
    figures = [f"{reason} as reason", f"{model.sum(declared['amount'])} as amount"]
    at_risk = f"not {model.column('is_verified')} and {reason} is not null"
    found = _by_period(store, model, declared["time"], period, figures, at_risk, groups="1, 2")
    reasons = defaultdict(list)
    for row in sorted(found, key=lambda row: -row["amount"]):
        reasons[row["starts_on"]].append((row["reason"], row["amount"]))
    return reasons


def _movements(store: Store, declared: Declaration, model: _Model) -> list[Movement]:
    moves = {name: declared.get(name, {}) for name in ("gains", "losses")}
    figures = [f'{model.sum(declared[name])} as "{name}"' for name in ("start", "end")]
    figures += [f"{model.sums(columns.values())} as {name}" for name, columns in moves.items()]
    return [
        Movement(**row | {name: dict(zip(moves[name], row[name], strict=True)) for name in moves})
        # Balances of different days do not add up, so they are never merged into a longer period.
        for row in _by_period(store, model, declared["time"], "day", figures)
        if row["starts_on"]
    ]


def _by_period(
    store: Store,
    model: _Model,
    time: str,
    period: str,
    figures: list[str],
    condition: str = "true",
    groups: str = "1",
) -> list[Row]:
    """The rows without a time come last, as a period that starts on None."""
    time = model.column(time)
    starts_on = f"case when isfinite({time}) then date_trunc({literal(period)}, {time})::date end"
    found = store.rows(
        f"select {starts_on} as starts_on, {', '.join(figures)} from {model.sql} "
        f"where {condition} group by {groups} order by {groups}"
    )
    cells = (cell for row in found for cell in row.values())
    if any(x != x for cell in cells for x in (cell if isinstance(cell, list) else [cell])):
        raise _NotANumber
    return found
