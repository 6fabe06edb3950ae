"""Makes dbt's Jinja contexts cheaper. dbt builds two for each node, and puts every macro in each.

dbt 1.12 binds a macro only when it is used, and has no `add_macros`, so nothing is changed there.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from dbt.clients.jinja import MacroGenerator

from vouch.dbt_bridge.patches import Method, replacing

_BUILDER = "dbt.context.macros:MacroNamespaceBuilder"
ADD_MACROS = Method(_BUILDER, "add_macros", "self macros ctx")
BUILD_NAMESPACE = Method(_BUILDER, "build_namespace", "self macros_by_package ctx")
SEARCH_ORDER = Method("dbt.context.macros:MacroNamespace", "_search_order", "self")
BIND_MACRO = Method("dbt.clients.jinja:MacroGenerator", "__init__", "self macro context node stack")


@contextmanager
def quick_contexts() -> Iterator[None]:
    if not all(method.find() for method in (ADD_MACROS, BUILD_NAMESPACE, SEARCH_ORDER, BIND_MACRO)):
        yield
        return
    with replacing(ADD_MACROS, _add_macros), replacing(BUILD_NAMESPACE, _build_namespace):
        yield


class _BoundMacro(MacroGenerator):
    """It reads its context as that is when it is called, so its module can be made once."""

    _function: Callable[..., Any] | None = None

    def __init__(self, macro: Any, context: Any, node: Any, stack: Any) -> None:
        self.macro, self.context, self.node, self.stack = macro, context, node, stack

    def get_macro(self) -> Callable[..., Any]:
        self._function = self._function or super().get_macro()
        return self._function


class _Namespace(dict[str, Any]):
    """dbt copies it into the context, which takes no time for a dict."""

    get_from_package: Callable[[str | None, str], Any]


def _add_macros(_: Any, builder: Any, macros: Iterable[Any], context: Any) -> None:
    """All of one package, in which dbt has already refused two of one name."""
    if not (macros := list(macros)):
        return
    package, node, stack = macros[0].package_name, builder.node, builder.thread_ctx
    bound = {macro.name: _BoundMacro(macro, context, node, stack) for macro in macros}
    if package in builder.internal_package_names:
        builder.internal_packages[package] = bound
        return
    builder.packages[package] = bound
    if package == builder.search_package:
        builder.locals |= bound
    elif package == builder.root_package:
        builder.globals |= bound


def _build_namespace(real: Any, builder: Any, *given: Any, **named: Any) -> _Namespace:
    searched, flat = real(builder, *given, **named), _Namespace()
    for names in reversed(list(searched._search_order())):
        flat.update(names)
    flat.get_from_package = searched.get_from_package
    return flat
