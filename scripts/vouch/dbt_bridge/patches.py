"""Where vouch changes how dbt runs inside its process. These rely on dbt 1.11's internals."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any
from unittest.mock import patch


@contextmanager
def without_debug_events() -> Iterator[None]:
    """dbt makes a protobuf message of each, logged or not, which takes a tenth of a build."""
    from dbt_common.events.base_types import BaseEvent, EventLevel
    from dbt_common.events.event_manager import EventManager

    make, fire = BaseEvent.__init__, EventManager.fire_event

    def make_unless_debug(event: Any, *given: Any, **named: Any) -> None:
        make(event, *given, **({} if event.level_tag() == EventLevel.DEBUG else named))

    def fire_unless_debug(manager: Any, event: Any, *given: Any, **named: Any) -> None:
        if event.level_tag() != EventLevel.DEBUG:
            fire(manager, event, *given, **named)

    with (
        patch.object(BaseEvent, "__init__", make_unless_debug),
        patch.object(EventManager, "fire_event", fire_unless_debug),
    ):
        yield


@contextmanager
def keeping_templates(folder: Path) -> Iterator[None]:
    """dbt has Jinja compile each macro and model anew, which takes an eighth of a build."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment
    from jinja2 import FileSystemBytecodeCache

    cache, compile_anew = FileSystemBytecodeCache(str(folder)), MacroFuzzEnvironment.compile
    versions = version("dbt-common"), version("jinja2")

    def compile_once(environment: Any, source: str) -> Any:
        name = repr((versions, type(environment), environment.undefined, source))
        bucket = cache.get_bucket(environment, name, None, source)
        if bucket.code is None:
            bucket.code = compile_anew(environment, source)
            with suppress(OSError):
                cache.set_bucket(bucket)
        return bucket.code

    with patch.object(MacroFuzzEnvironment, "compile", compile_once):
        yield
