"""A project's tests as plain SQL, and what comes of running one."""

from dataclasses import dataclass, field

from vouch.core.checks import Check
from vouch.core.errors import Refusal
from vouch.core.sql import Row
from vouch.dbt_bridge.targets import DuckDBTarget, Target

COMPARISON = "comparison"
"""Among the tests' results, the name of the one that holds the tally of the comparisons."""


@dataclass
class Test:
    id: str
    name: str
    checks: list[Check]
    """Its own labels, and then those of the rules that it judges."""
    is_error: bool
    """Whether its severity is error."""
    statement: str = ""
    """Gives dbt's three columns: failures, should_warn and should_error."""
    query: str = ""
    tally: str = ""
    """Where the package records findings: what the count leaves unsaid, a row for each check."""
    has_waivers: bool = False
    is_held_to_warning: bool = False
    """The gate lets it warn and never fail, since its tier is not stop."""
    needs_dbt: bool = False
    problem: str = ""
    """Why it did not compile."""
    storing_statements: list[str] = field(default_factory=list)
    """Under store_failures, the same by way of a table. That works out every column, which a count
    does not, and so can fail."""
    selector: str = ""
    """Selects it in dbt, perhaps with a few others."""


@dataclass
class DbtResult:
    status: str
    """dbt's word: pass, warn, fail or error."""
    failures: int = 0
    message: str = ""
    tally: dict[str, Row] = field(default_factory=dict)


@dataclass
class Plan:
    target: Target
    tests: list[Test] = field(default_factory=list)
    unit_tests: list[Test] = field(default_factory=list)
    """Their statements can tell a pass, and leave anything else to dbt."""
    comparisons: list[Check] = field(default_factory=list)
    comparison_tally: str = ""
    """The checks against the last publication, and the one query that tallies them all."""
    columns: dict[str, str] = field(default_factory=dict)
    """If any SQL was compiled for the database's columns: queries of their digests, and answers."""
    results_query: str = ""
    verdict_query: str = ""
    """The package's SQL for each check's status and tier, and for the verdict."""
    judged_before_query: str = ""
    """Gives the checks that could judge the data when it was last published."""
    store_prefix: str | None = None
    """What the names of the quality schemas start with, if the project has the hooks."""
    format_query: str = ""
    """Whether the quality tables are in the format that `hooks` takes for granted."""
    hooks: list[str] = field(default_factory=list)
    warnings_fail: bool = False
    needs_dbt: bool = False
    """The profile or a hook does something that only dbt can do, or holds a secret."""
    paths: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    """The files, folders and environment variables that compiling read."""
    packages: str = ""
    """The folder of the installed packages. Only its entries count: a local one is a link to a
    whole repository, which may hold this project."""

    @property
    def database(self) -> DuckDBTarget:
        """For what works only on DuckDB."""
        if not isinstance(self.target, DuckDBTarget):
            raise Refusal("The target is PostgreSQL, and this command needs DuckDB.")
        return self.target

    @property
    def all_tests(self) -> list[Test]:
        return self.tests + self.unit_tests

    def is_tallied(self, test: Test, result: DbtResult) -> bool:
        """Whether the test's findings may say more than dbt's count does."""
        if self.store_prefix is None or test.checks[0].kind == "unit_test":
            return False
        has_more = test.has_waivers or len(test.checks) > 1 or test.checks[0].is_always_tallied
        return result.status in ("warn", "fail") or (result.status == "pass" and has_more)
