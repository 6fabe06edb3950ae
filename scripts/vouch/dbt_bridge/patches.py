"""Where vouch changes how dbt runs inside its process. Each change saves time and nothing else."""

import inspect
import pkgutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

from vouch.core.errors import Refusal


class Unfit(Refusal):
    """The installed dbt differs inside from the ones that the fast path was written for."""


@dataclass(frozen=True)
class Method:
    """One of dbt's or Jinja's, with the parameters that its replacement was written for."""

    owner: str
    name: str
    parameters: str

    def find(self) -> Any:
        """None unless it is still there, with those parameters."""
        try:
            method = getattr(pkgutil.resolve_name(self.owner), self.name)
            parameters = " ".join(inspect.signature(method).parameters)
        except (ImportError, AttributeError, TypeError):
            return None
        return method if parameters == self.parameters else None


MAKE_EVENT = Method("dbt_common.events.base_types:BaseEvent", "__init__", "self args kwargs")
FIRE_EVENT = Method(
    "dbt_common.events.event_manager:EventManager",
    "fire_event",
    "self e level node force_warn_or_error_handling",
)
EVENT_LEVEL = Method("dbt_common.events.base_types:BaseEvent", "level_tag", "self")
COMPILE_TEMPLATE = Method(
    "dbt_common.clients.jinja:MacroFuzzEnvironment",
    "compile",
    "self source name filename raw defer_init",
)
PARSE_TEMPLATE = Method(
    "dbt_common.clients.jinja:MacroFuzzEnvironment", "parse", "self source name filename"
)
NODE_CONTEXT = Method(
    "dbt.compilation:Compiler", "_create_node_context", "self node manifest extra_context"
)
RUN_TESTS = Method("dbt.task.test:TestTask", "execute_with_hooks", "self selected_uids")
SELECT_TESTS = Method("dbt.task.test:TestTask", "get_node_selector", "self")
CALL = Method(
    "jinja2.sandbox:SandboxedEnvironment",
    "call",
    "_SandboxedEnvironment__self _SandboxedEnvironment__context _SandboxedEnvironment__obj "
    "args kwargs",
)
RESOLVE = Method("jinja2.runtime:Context", "resolve_or_missing", "self key")


@contextmanager
def replacing(method: Method, replacement: Callable[..., Any]) -> Iterator[None]:
    """`replacement` takes the real method first. If that no longer fits, nothing is changed."""
    if (real := method.find()) is None:
        yield
        return

    def replaced(*given: Any, **named: Any) -> Any:
        return replacement(real, *given, **named)

    with patch.object(pkgutil.resolve_name(method.owner), method.name, replaced):
        yield


@contextmanager
def without_debug_events() -> Iterator[None]:
    """dbt makes a protobuf message of each, logged or not, which takes a tenth of a build."""

    def make(real: Any, event: Any, /, *given: Any, **named: Any) -> None:
        real(event, *given, **({} if event.level_tag() == "debug" else named))

    def fire(real: Any, manager: Any, e: Any, *given: Any, **named: Any) -> None:
        if e.level_tag() != "debug":
            real(manager, e, *given, **named)

    # An event that was made empty must not be fired.
    if not (EVENT_LEVEL.find() and FIRE_EVENT.find()):
        yield
        return
    with replacing(MAKE_EVENT, make), replacing(FIRE_EVENT, fire):
        yield
