"""The tables that faults go into, and the checks that can see each of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from vouch.analysis.sql_text import is_table_name, mentions
from vouch.core.checks import Check
from vouch.core.sql import identifier
from vouch.dbt_bridge.compiled import Compiled
from vouch.dbt_bridge.graph import Graph, Node
from vouch.dbt_bridge.plan import Test


@dataclass(eq=False)
class Relation:
    """A table or view. A seed and the source that points at it are one relation."""

    name: str
    sql: str
    """How compiled SQL refers to it."""
    nodes: list[Node]
    query: str | None
    """What builds it, if that is a plain query."""
    is_mart: bool
    inputs: list["Relation"] = field(default_factory=list)

    @property
    def is_view(self) -> bool:
        return bool(self.nodes[0]["config"].get("materialized") == "view")

    @property
    def is_file(self) -> bool:
        """A source that is read straight from a file has no table to change."""
        return not is_table_name(self.sql)

    def answers_to(self, name: str) -> bool:
        return name == self.name or any(node["name"] == name for node in self.nodes)


@dataclass(eq=False)
class Probe:
    """A check, as the SQL that shows whether it has noticed."""

    check: Check
    test: Test
    """Rules and contracts are put in the shape of a test."""
    reads: list[Relation]
    sql: list[str]
    """Its SQL in parts, so that a model's is read once for all of its rules."""
    all_flags: str = ""
    """For a rule: counts every flag of its model, so that the model runs once for them all."""
    flag_position: int = 0
    arguments: list[str] = field(default_factory=list)
    """The texts among a generic test's arguments."""

    @property
    def name(self) -> str:
        return self.check.check_name

    @cached_property
    def sees(self) -> dict[Relation, set[str]]:
        """Each relation that it reads, also through views, with the SQL on the way."""
        seen: dict[Relation, set[str]] = {}
        pending = [(relation, set(self.sql)) for relation in self.reads]
        while pending:
            relation, on_the_way = pending.pop()
            if not on_the_way <= seen.setdefault(relation, set()):
                seen[relation] |= on_the_way
                if relation.is_view:
                    further = on_the_way | {relation.query or ""}
                    pending += [(source, further) for source in relation.inputs]
        return seen

    def names(self, relation: Relation, column: str) -> bool:
        return any(mentions(sql).names(column) for sql in self.sees[relation])

    def may_see(self, relation: Relation, column: str | None) -> bool:
        """A check that never mentions a column is not run for a fault in it."""
        if relation not in self.sees:
            return False
        if not column or self.names(relation, column):
            return True
        return not self._names_all_that_it_reads and any(
            mentions(sql).reads_whole_rows for sql in self.sees[relation]
        )

    @cached_property
    def may_see_columns(self) -> bool:
        """Any other check can only error when a column goes or changes, which is no catch."""
        read = [mentions(sql) for sql in self.sql]
        return any(sql.reads_types or sql.reads_whole_rows for sql in read)

    @cached_property
    def _names_all_that_it_reads(self) -> bool:
        """The package's own SQL does, and is known by its aliases."""
        words = (word for sql in self.sql for word in mentions(sql).words or ())
        return any(word.startswith("vouch_") for word in words)


class Lineage:
    def __init__(self, compiled: Compiled) -> None:
        self.graph: Graph = compiled.graph
        self.compiled = compiled
        self.by_id: dict[str, Relation] = {}
        by_sql: dict[str, Relation] = {}
        for id, node in sorted(
            self.graph.all.items(), key=lambda item: (not item[0].startswith("source."), item[0])
        ):
            if node["resource_type"] in ("model", "seed", "snapshot", "source") and node.get(
                "relation_name"
            ):
                is_mart = node["resource_type"] == "model" and self.graph.macros._is_mart(node)
                new = Relation(
                    self.graph.macros._relation_name(node),
                    node["relation_name"],
                    [],
                    compiled.models.get(id),
                    is_mart,
                )
                # On PostgreSQL, names that differ in case are different tables.
                spelling = new.sql.replace('"', "")
                self.by_id[id] = by_sql.setdefault(
                    spelling if compiled.server else spelling.lower(), new
                )
                self.by_id[id].nodes.append(node)
        self.relations = list(by_sql.values())
        for relation in self.relations:
            relation.inputs = self._reads(relation.nodes[0])
        if not any(relation.is_mart for relation in self.relations):
            inputs = {source for relation in self.relations for source in relation.inputs}
            for relation in set(self.relations) - inputs:
                relation.is_mart = relation.nodes[0]["resource_type"] == "model"

    def probes(self) -> list[Probe]:
        tests = self.compiled.plan.tests
        probes = [self._test(test) for test in tests if test.checks[0].kind != "rules_hold"]
        tested = {test.checks[0].tested_id or "" for test in tests}
        rules = [check for check in self.graph.checks if check.flag]
        for check in rules:
            if check.unique_id in tested and (sql := self.compiled.models.get(check.unique_id)):
                query = f"select * from ({sql}\n) as judged where {check.flag}"
                probe = counting(check, query, self._reads(self.graph.nodes[check.unique_id]))
                probe.sql = [sql, check.flag or ""]
                flags = [rule.flag for rule in rules if rule.unique_id == check.unique_id]
                counts = ", ".join(f"count(*) filter (where {flag})" for flag in flags)
                probe.all_flags = f"select {counts} from ({sql}\n) as judged"
                probe.flag_position = flags.index(check.flag)
                probes.append(probe)
        for id in sorted(tested & self.by_id.keys()):
            probes += self._contract(self.graph.all[id], self.by_id[id])
        return sorted(probes, key=lambda probe: (probe.check.relation, probe.name))

    def in_build_order(self) -> list[Relation]:
        from graphlib import TopologicalSorter

        return list(TopologicalSorter({r: r.inputs for r in self.relations}).static_order())

    def _test(self, test: Test) -> Probe:
        node = self.graph.nodes[test.id]
        given = (node.get("test_metadata") or {}).get("kwargs", {})
        arguments = _texts([value for name, value in sorted(given.items()) if name != "model"])
        # Its failures are counted and never stored.
        counted = replace(test, storing_statements=[])
        return Probe(
            test.checks[0], counted, self._reads(node), [test.statement], arguments=arguments
        )

    def _reads(self, node: Node) -> list[Relation]:
        """An ephemeral model is part of the SQL of whatever reads it."""
        found: list[Relation] = []
        for parent in self.graph.parents(node):
            found += (
                [self.by_id[parent["unique_id"]]]
                if parent["unique_id"] in self.by_id
                else self._reads(parent)
            )
        return list(dict.fromkeys(found))

    def _contract(self, node: Node, relation: Relation) -> Iterator[Probe]:
        """The database refuses a row that breaks these, so they catch faults as a test does."""
        if not node.get("contract", {}).get("enforced") or relation.is_view:
            return
        broken = [
            f"{identifier(name if column.get('quote') else name.lower())} is null"
            if constraint["type"] == "not_null"
            else f"not ({constraint['expression']})"
            for name, column in node["columns"].items()
            for constraint in column["constraints"]
            if constraint["type"] in ("not_null", "check")
        ]
        if broken:
            check = Check(
                f"{relation.name}_contract", relation.name, kind="contract", scope="column"
            )
            yield counting(
                check, f"select * from {relation.sql} where {' or '.join(broken)}", [relation]
            )


def _texts(value: object) -> list[str]:
    if isinstance(value, list | dict):
        return [text for entry in value for text in _texts(entry)]
    return [value] if isinstance(value, str) else []


def counting(check: Check, query: str, reads: list[Relation]) -> Probe:
    """A check that fails when the query gives a row."""
    statement = f"select count(*), count(*) > 0, count(*) > 0 from ({query}) as found"
    return Probe(check, Test("", check.check_name, [check], True, statement, query), reads, [query])
