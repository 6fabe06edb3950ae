"""The definition of done: what each model must have, and what it lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from vouch.analysis.sql_text import passes_rows_on
from vouch.core.checks import BASES, SCOPES, Check
from vouch.dbt_bridge.graph import Graph, Node
from vouch.dbt_bridge.macros import Macros

REQUIREMENTS = {
    "freshness": "Give its sources `freshness` and `loaded_at_field`, or test it with vouch.fresh.",
    "key_nulls": "Test its key with vouch.unique_key, or each key column with not_null.",
    "uniqueness": "Test its grain with vouch.unique_key.",
    "row_count": "Test it with vouch.conserves against its input, or with vouch.row_count.",
    "column": "Add a check on one column, such as vouch.in_set or vouch.in_range.",
    "row": "Add a check across a row's columns, such as vouch.compares or vouch.holds.",
    "aggregate": "Add a check on the whole set, such as vouch.unique_key or vouch.metric.",
    "source": "Compare it with its input, with vouch.conserves, reconciles or same_rows.",
}
# What a gap lets through: doubled or lost rows, then stale or wrong values, then missing paperwork.
_BY_HARM = (
    ("uniqueness", "key_nulls", "row_count"),
    ("freshness", "source", "column", "row", "aggregate"),
    ("not_applicable", "contract", "description", "owner", "system_of_record"),
)
_CONSTRAINTS_COVER = {
    "not_null": ["key_nulls"],
    "unique": ["uniqueness"],
    "primary_key": ["key_nulls", "uniqueness"],
}


@dataclass(frozen=True)
class Coverage:
    name: str
    gaps: list[str]
    matrix: dict[str, dict[str, int]]
    """The number of checks, by scope and basis."""
    not_applicable: dict[str, str]
    review: dict[str, str] | None


@dataclass(frozen=True)
class Gap:
    relation: str
    requirement: str
    remedy: str
    is_published: bool
    feeds: int
    """The number of published models below it."""

    @property
    def key(self) -> tuple[str, str]:
        return self.relation, self.requirement


class Judge:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.own_checks: dict[str | None, list[Check]] = defaultdict(list)
        for check in graph.checks:
            self.own_checks[check.tested_id].append(check)
        self.is_fresh = cache(self._is_fresh)

    def models(self) -> dict[str, Coverage]:
        """Those of the project itself, and not of its packages, by id."""
        return {
            id: self._judge(node)
            for id, node in sorted(self.graph.nodes.items())
            if node["resource_type"] == "model" and node["package_name"] in self.graph.own_packages
        }

    def source_gaps(self) -> dict[str, list[str]]:
        sources = {
            self.graph.macros._relation_name(source): self.graph.macros._meta(source)
            for source in self.graph.sources.values()
            if source["package_name"] in self.graph.own_packages
        }
        gap = "system_of_record: Name it in the source's `meta.system_of_record`."
        return {
            name: [] if meta.get("system_of_record") else [gap] for name, meta in sources.items()
        }

    def ranked_gaps(self, models: dict[str, Coverage], sources: dict[str, list[str]]) -> list[Gap]:
        """From the one that matters most to analysts."""
        published = self._published()
        feeds = Counter(above for id in published for above in self._ancestors(id))
        found = [(id, model.name, model.gaps) for id, model in models.items()]
        for id, source in self.graph.sources.items():
            name = self.graph.macros._relation_name(source)
            if source["package_name"] in self.graph.own_packages:
                found.append((id, name, sources.get(name, [])))
        gaps = []
        # Among equals, the model that is made from the most others has the most ways to go wrong.
        found.sort(key=lambda entry: (-len(self._ancestors(entry[0])), entry[1]))
        for id, name, texts in found:
            for requirement, _, remedy in (text.partition(": ") for text in texts):
                gaps.append(Gap(name, requirement, remedy, id in published, feeds[id]))
        return sorted(gaps, key=_rank)

    def _published(self) -> set[str]:
        macros = Macros({"nodes": self.graph.nodes, "sources": self.graph.sources})
        macros.context["project_name"] = self.graph.name
        return set(macros._published_ids())

    def _ancestors(self, id: str) -> set[str]:
        found: set[str] = set()
        waiting = [id]
        while waiting:
            parents = {
                node["unique_id"] for node in self.graph.parents(self.graph.all[waiting.pop()])
            }
            waiting += parents - found
            found |= parents
        return found

    def _judge(self, model: Node) -> Coverage:
        meta = self.graph.macros._meta(model)
        checks = self._checks(model)
        excused, gaps = _read_excuses(meta.get("not_applicable"))
        met = self._met(model, checks, meta.get("grain"))
        gaps += [f"{n}: {fix}" for n, fix in REQUIREMENTS.items() if n not in met | set(excused)]
        if not self.graph.macros._owner(model):
            gaps.append("owner: Set `meta.owner` on the model or its folder, or give it a group.")
        if self.graph.macros._is_mart(model) and not model["contract"]["enforced"]:
            gaps.append("contract: Set `contract: {enforced: true}`, and give each column's type.")
        if meta.get("require_descriptions") and (undescribed := _undescribed(model)):
            gaps.append(f"description: Describe {undescribed}, with units and what NULL means.")

        review = meta.get("plausibility_review")
        is_reviewed = isinstance(review, dict) and review.get("by") and review.get("date")
        cells = Counter((check.scope, check.basis) for check in checks)
        cells["aggregate", "human"] += bool(is_reviewed)
        return Coverage(
            name=self.graph.macros._relation_name(model),
            gaps=gaps,
            matrix={scope: {basis: cells[scope, basis] for basis in BASES} for scope in SCOPES},
            not_applicable=excused,
            review={key: str(review[key]) for key in ("by", "date")} if is_reviewed else None,
        )

    def _checks(self, node: Node) -> list[Check]:
        """Its tests, rules and enforced constraints; and its input's, if it only passes rows on."""
        checks = self.own_checks[node["unique_id"]] + _constraints(node)
        parents = self._inputs(node)
        is_view = node["config"].get("materialized") in ("view", "ephemeral")
        if is_view and len(parents) == 1 and passes_rows_on(node["raw_code"]):
            # It must still show, with a test of its own, that it passes every row on.
            checks += self._checks(parents[0])
        return checks

    def _met(self, model: Node, checks: list[Check], grain: str | list[str] | None) -> set[str]:
        met = {check.scope for check in checks}
        own_tests = [check for check in self.own_checks[model["unique_id"]] if not check.flag]
        met |= {"source" for check in own_tests if check.basis == "source"}
        met |= {"row_count" for check in checks if "row_count" in check.covers}
        met |= {"freshness"} if self.is_fresh(model["unique_id"]) else set()

        declared = _names([grain] if isinstance(grain, str) else grain or [])
        keys = [
            _names(check.columns)
            for check in checks
            if "uniqueness" in check.covers
            and (
                not declared
                or check.tested_id != model["unique_id"]
                or _names(check.columns) <= declared
            )
        ]
        never_null = {n for c in checks if "key_nulls" in c.covers for n in _names(c.columns)}
        if keys:
            met.add("uniqueness")
        if any(key and key <= never_null for key in keys or [declared or never_null]):
            met |= {"key_nulls", "column"}
        return met

    def _is_fresh(self, id: str) -> bool:
        """Whether a stale input cannot reach this node unnoticed."""
        node = self.graph.all[id]
        if any("freshness" in check.covers for check in self.own_checks[id]):
            return True
        if node["resource_type"] == "source":
            return bool(self.graph.macros._freshness_limits(node))
        parents = self._inputs(node)
        return bool(parents) and all(self.is_fresh(parent["unique_id"]) for parent in parents)

    def _inputs(self, node: Node) -> list[Node]:
        """Seeds count only when there is nothing else: they are lists, or stand in for a source."""
        parents = self.graph.parents(node)
        return [parent for parent in parents if parent["resource_type"] != "seed"] or parents


def changed_since(before: Graph, after: Graph, models: dict[str, Coverage]) -> dict[str, Coverage]:
    """The models that are new, whose SQL, config or columns changed, or that have a new gap."""
    earlier = Judge(before).models()
    return {
        id: coverage
        for id, coverage in models.items()
        if id not in earlier
        or set(coverage.gaps) - set(earlier[id].gaps)
        or any(before.nodes[id][k] != after.nodes[id][k] for k in ("checksum", "config", "columns"))
    }


def _rank(gap: Gap) -> tuple[object, ...]:
    harm, group = next((n, group) for n, group in enumerate(_BY_HARM) if gap.requirement in group)
    is_unread = not (gap.is_published or gap.feeds)
    place = group.index(gap.requirement)
    return is_unread, harm, not gap.is_published, place, -gap.feeds


def _undescribed(model: Node) -> str:
    """An enforced contract makes sure that the YAML lists every column."""
    names = [name for name, column in model["columns"].items() if not column["description"].strip()]
    return ", ".join(names) if model["columns"] else "its columns"


def _names(columns: Iterable[str]) -> set[str]:
    return {column.strip('"').lower() for column in columns}


def _constraints(node: Node) -> list[Check]:
    """DuckDB enforces none on a view."""
    if not node.get("contract", {}).get("enforced") or node["config"]["materialized"] == "view":
        return []
    declared = [(c["type"], [n]) for n, col in node["columns"].items() for c in col["constraints"]]
    declared += [(c["type"], c.get("columns", [])) for c in node["constraints"]]
    checks = []
    for kind, columns in declared:
        covers = _CONSTRAINTS_COVER.get(kind, [])
        scope = "aggregate" if "uniqueness" in covers else "column" if len(columns) == 1 else "row"
        checks.append(
            Check(
                kind,
                node["name"],
                tested_id=node["unique_id"],
                scope=scope,
                columns=columns,
                covers=covers,
            )
        )
    return checks


def _read_excuses(declared: object) -> tuple[dict[str, str], list[str]]:
    """What is marked not applicable, with its reason, and a gap for each unusable mark."""
    known = [*REQUIREMENTS, *BASES, *(f"{scope}/{basis}" for scope in SCOPES for basis in BASES)]
    marks = declared if isinstance(declared, dict) else {str(declared): None} if declared else {}
    excused = {
        name: reason
        for name, reason in marks.items()
        if name in known and isinstance(reason, str) and reason.strip()
    }
    gap = "not_applicable: `{}` must be a requirement or a cell like row/temporal, with a reason."
    return excused, [gap.format(name) for name in marks if name not in excused]
