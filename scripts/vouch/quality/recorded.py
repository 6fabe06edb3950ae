"""Reads what the hook recorded about the latest run, in the database that holds its models too."""

import json
from dataclasses import dataclass
from functools import cached_property

from vouch.core.explanation import Subject
from vouch.core.sql import Row, identifier, literal
from vouch.engines.session import Session, SqlError


@dataclass
class Recorded:
    session: Session
    prefix: str = ""
    """What the names of the package's schemas start with."""

    def table(self, schema: str, name: str) -> str:
        return identifier(self.prefix + schema, name)

    def exists(self, relation: str) -> bool:
        try:
            self.session.execute(f"select 1 from {relation} limit 0")
        except SqlError:
            return False
        return True

    def rows(self, relation: str) -> list[Row]:
        """None of a table that does not exist."""
        return self.session.rows(f"select * from {relation}") if self.exists(relation) else []

    def subject(self, relation: str, check_name: str = "") -> Subject:
        """A run by an earlier vouch recorded none."""
        labels = self._labels.get((relation, ""), {})
        return Subject(labels, self._labels.get((relation, check_name), {}) if check_name else {})

    def restricted(self) -> list[str]:
        """The names of the project's restricted columns."""
        return sorted({name for row in self._labels.values() for name in row.get("restricted", ())})

    def checks(self) -> list[Row]:
        """Each with its latest result."""
        return self.session.rows(f"""
            select
                checks.*, results.unique_id, results.status, results.observed, results.verdict,
                results.waived_findings, results.is_outdated, results.tier as tier_applied
            from {self.table("quality", "checks")} as checks
            inner join {self.table("quality", "latest_results")} as results
                on checks.check_name = results.check_name and checks.relation = results.relation
        """)

    def findings(self, check_name: str, relation: str) -> str:
        """A query of those that are open or, if there are none, of those that are waived."""
        return f"""
            select finding_key, finding_value, status
            from (
                select *, rank() over (order by status = 'waived') as urgency
                from {self.table("quarantine", "findings")}
                where check_name = {literal(check_name)} and relation = {literal(relation)}
                    and status in ('fail', 'error', 'waived')
            ) as found
            where urgency = 1
        """

    @cached_property
    def _labels(self) -> dict[tuple[str, str], Row]:
        return {
            (row["relation"], row["check_name"]): json.loads(row["labels"])
            for row in self.rows(self.table("quarantine", "subjects"))
        }
