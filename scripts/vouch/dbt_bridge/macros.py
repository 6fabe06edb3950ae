"""The package's macros under plain Jinja, without starting dbt.

So a project that has never installed them is judged by the same code as one whose hook calls them.
"""

import datetime
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from vouch.core.errors import Refusal
from vouch.core.project import OWN, cache_folder
from vouch.core.sql import identifier

if TYPE_CHECKING:
    import jinja2

# Jinja exports no name that starts with an underscore.
_EXPORTED = "exported"


class _Returned(Exception):
    pass


class Macros:
    """Each macro is an attribute. A file is compiled when one of its macros is first called."""

    def __init__(
        self, graph: object = None, engine: str = "duckdb", **stand_ins: Callable[..., Any]
    ) -> None:
        vars(self).update(stand_ins)

        def dispatch(name: str, _package: str) -> Any:
            own = f"{engine}__{name}"
            return getattr(self, own if own in _files() else f"default__{name}")

        self.context = {
            "vouch": self,
            "graph": graph,
            "return": _give_back,
            "var": lambda _, default: default,
            "modules": {"re": re, "datetime": datetime},
            "exceptions": {"raise_compiler_error": _refuse},
            "execute": False,
            "target": {"type": engine},
            "adapter": SimpleNamespace(dispatch=dispatch, type=lambda: engine, quote=identifier),
        }

    def __getattr__(self, name: str) -> Any:
        if name not in _files():
            raise AttributeError(name)
        module = _template(_files()[name]).make_module(self.context)
        for exported, macro in vars(module).items():
            if exported.startswith(_EXPORTED):
                vars(self).setdefault(exported.removeprefix(_EXPORTED), _returning(macro))
        return vars(self)[name]


@cache
def _files() -> dict[str, Path]:
    return {
        name: path
        for path in (OWN / "macros" / "vouch").rglob("*.sql")
        for name in re.findall(r"{%-? macro (\w+)", path.read_text("utf-8"))
    }


@cache
def _template(path: Path) -> "jinja2.Template":
    import jinja2

    # A generic test is a tag of dbt's own. The rule beside it is a plain macro.
    source = re.sub(r"(?s){%-? test .*?{%-? endtest -?%}", "", path.read_text("utf-8"))
    source = re.sub(r"{%-? macro ", r"\g<0>" + _EXPORTED, source)
    compiled = None
    # `vouch diff` also runs where nothing may be written.
    with suppress(Refusal):
        compiled = jinja2.FileSystemBytecodeCache(str(cache_folder("macros")))
    return jinja2.Environment(
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
        loader=jinja2.DictLoader({str(path): source}),
        bytecode_cache=compiled,
    ).get_template(str(path))


def _give_back(value: object) -> None:
    raise _Returned(value)


def _refuse(message: str) -> None:
    raise Refusal(message)


def _returning(macro: Callable[..., str]) -> Callable[..., Any]:
    def call(*arguments: object, **named: object) -> Any:
        try:
            return macro(*arguments, **named)
        except _Returned as returned:
            return returned.args[0]

    return call
