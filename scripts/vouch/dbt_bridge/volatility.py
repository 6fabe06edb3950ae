"""Notes whatever dbt's Jinja reads that would make the SQL that it writes differ next time."""

import datetime
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

from dbt.adapters.base.impl import BaseAdapter
from dbt.adapters.base.relation import BaseRelation
from dbt.clients.jinja import MacroGenerator
from jinja2.filters import FILTERS

from vouch.dbt_bridge.patches import CALL, RESOLVE, replacing

_OF_THIS_RUN = {"run_started_at", "invocation_id", "thread_id"}
_READS_THE_CLOCK = {"now", "utcnow", "today"}
_ASKS_NO_DATABASE = {"type", "quote", "quote_as_configured", "escape_sql_string", "date_function"}
_ASKS_FOR_COLUMNS = {"get_relation", "get_columns_in_relation", "get_pseudocolumns_for_relation"}
_LOOKS_UP_TYPES = "macro.vouch._look_up_types"
"""It reads the run's identity only to know when to forget the columns that it has read."""
_SAMPLE_READS = (
    "{{ run_started_at }}",
    "{{ modules.datetime.datetime.now() }}",
    "{{ [target.name] | random }}",
    "{{ adapter.execute('select 1') }}",
)
_SAMPLE_VARIABLE = "DBT_PROFILES_DIR"


@dataclass
class Volatility:
    variables: set[str] = field(default_factory=set)
    """The environment variables read."""
    volatile_reads: int = 0
    """Counts each use of the database's rows, the time, the run's identity or chance."""
    schemas: set[str] = field(default_factory=set)
    """Those that were asked whether a relation exists, or for its columns."""
    described: list[Any] = field(default_factory=list)
    """The relations whose columns were read."""

    @contextmanager
    def without_columns(self) -> Iterator[None]:
        """The columns that are read meanwhile are not noted."""
        noted = set(self.schemas), list(self.described)
        try:
            yield
        finally:
            self.schemas, self.described = noted

    def is_tracking(self, render: Callable[[str], object]) -> bool:
        """Whether a read of each kind is noticed when dbt renders it."""
        for sample in _SAMPLE_READS:
            before = self.volatile_reads
            render(sample)
            if self.volatile_reads == before:
                return False
        render("{{ env_var('" + _SAMPLE_VARIABLE + "', '') }}")
        return _SAMPLE_VARIABLE in self.variables


@contextmanager
def tracking_volatility() -> Iterator[Volatility]:
    """A patch may have been left out, so trust the counts only if `is_tracking`."""
    volatility, real_random = Volatility(), FILTERS["random"]

    def call(
        real: Any, environment: Any, context: Any, function: Any, /, *given: Any, **named: Any
    ) -> Any:
        name, owner = getattr(function, "__name__", None), getattr(function, "__self__", None)
        macro: Any = function.macro if isinstance(function, MacroGenerator) else None
        if macro and macro.unique_id == _LOOKS_UP_TYPES:
            before = volatility.volatile_reads
            types = real(environment, context, function, *given, **named)
            volatility.volatile_reads = before
            return types
        if not isinstance(name, str):
            return real(environment, context, function, *given, **named)
        if name == "env_var":
            volatility.variables.add(given[0] if given else named["var"])
        is_clock = owner in (datetime.datetime, datetime.date) and name in _READS_THE_CLOCK
        is_query = isinstance(owner, BaseAdapter) and name not in _ASKS_NO_DATABASE
        before = volatility.volatile_reads
        volatility.volatile_reads += is_clock or is_query
        answer = real(environment, context, function, *given, **named)
        if is_query and name in _ASKS_FOR_COLUMNS:
            # The adapter's own queries, on the way to this answer, do not count either.
            volatility.volatile_reads = before
            _note_columns(volatility, name, given, named)
        return answer

    def resolve(real: Any, context: Any, key: str) -> Any:
        volatility.volatile_reads += key in _OF_THIS_RUN
        return real(context, key)

    def random(*given: Any) -> Any:
        volatility.volatile_reads += 1
        return real_random(*given)

    vars(random).update(vars(real_random))
    with replacing(CALL, call), replacing(RESOLVE, resolve), patch.dict(FILTERS, random=random):
        yield volatility


def _note_columns(
    volatility: Volatility, method: str, given: tuple[Any, ...], named: dict[str, Any]
) -> None:
    if method == "get_relation":
        volatility.schemas.add((named["schema"] if "schema" in named else given[1]) or "")
        return
    relation = given[0] if given else named["relation"]
    if not isinstance(relation, BaseRelation):
        volatility.volatile_reads += 1
        return
    volatility.schemas.add(relation.schema or "")
    volatility.described.append(relation)
