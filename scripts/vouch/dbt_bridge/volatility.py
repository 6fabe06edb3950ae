"""Notes whatever dbt's Jinja reads that would make the SQL that it writes differ next time."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

from dbt.adapters.base.impl import BaseAdapter
from jinja2.filters import FILTERS
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment

_OF_THIS_RUN = {"run_started_at", "invocation_id", "thread_id"}
_READS_THE_CLOCK = {"now", "utcnow", "today"}
_ASKS_NO_DATABASE = {"type", "quote", "quote_as_configured", "escape_sql_string", "date_function"}


@dataclass
class Volatility:
    variables: set[str] = field(default_factory=set)
    """The environment variables read."""
    volatile_reads: int = 0
    """Counts each use of the database, the time, the run's identity or chance."""


@contextmanager
def tracking_volatility() -> Iterator[Volatility]:
    volatility = Volatility()
    real_call, real_resolve = SandboxedEnvironment.call, Context.resolve_or_missing
    real_random = FILTERS["random"]

    def call(environment: Any, context: Any, function: Any, /, *given: Any, **named: Any) -> Any:
        name, owner = getattr(function, "__name__", None), getattr(function, "__self__", None)
        if isinstance(name, str):
            if name == "env_var":
                volatility.variables.add(given[0] if given else named["var"])
            is_clock = owner in (datetime.datetime, datetime.date) and name in _READS_THE_CLOCK
            is_query = isinstance(owner, BaseAdapter) and name not in _ASKS_NO_DATABASE
            volatility.volatile_reads += is_clock or is_query
        return real_call(environment, context, function, *given, **named)

    def resolve(context: Context, name: str) -> Any:
        volatility.volatile_reads += name in _OF_THIS_RUN
        return real_resolve(context, name)

    def random(*given: Any) -> Any:
        volatility.volatile_reads += 1
        return real_random(*given)

    vars(random).update(vars(real_random))
    with (
        patch.object(SandboxedEnvironment, "call", call),
        patch.object(Context, "resolve_or_missing", resolve),
        patch.dict(FILTERS, random=random),
    ):
        yield volatility
