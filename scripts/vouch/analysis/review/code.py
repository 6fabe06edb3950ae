"""Which changed macros and vars a piece of a project's code rests on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from vouch.dbt_bridge.package import SOURCE
from vouch.dbt_bridge.review.revision import Macro, Revision

_JINJA = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_JINJA_COMMENT = re.compile(r"\{#.*?#\}", re.DOTALL)
_LEXEME = re.compile(
    r"""\{\{.*?\}\}|\{%.*?%\}|--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|\w+|\S""", re.DOTALL
)
_IN_JINJA = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\w+|\S""", re.DOTALL)
_CALL = re.compile(r"(?<![\w.])(?:(\w+)\.(\w+)|(\w+)\s*\()")
_DISPATCH = re.compile(r"""dispatch\(\s*(?:macro_name\s*=\s*)?['"](\w+)""")
_VAR = re.compile(r"""\bvar\(\s*(?:var_name\s*=\s*)?['"]([^'"]+)""")
_GATED_TEST_SQL = """
    {% macro default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) %}
        {{ vouch.gated_test_sql(main_sql, fail_calc, warn_if, error_if, as_in_dbt=true) }}
    {% endmacro %}
"""
# They say who is told and what is kept, and judge nothing.
_HARMLESS_VARS = {"vouch_owner", "vouch_payload_days", "vouch_probation_runs"}


def canonical(code: str) -> str:
    """SQL with Jinja, without what does not change its meaning: comments, spaces, SQL's case."""
    words = []
    for lexeme in _LEXEME.findall(_JINJA_COMMENT.sub(" ", code)):
        if lexeme.startswith(("{{", "{%")):
            inside = _IN_JINJA.findall(lexeme[2:-2].strip("-"))
            words += [
                lexeme[:2],
                *(word.replace('"', "'") if _is_plain(word) else word for word in inside),
                lexeme[-2:],
            ]
        elif not lexeme.startswith(("--", "/*")) or _JINJA.search(lexeme):
            words.append(lexeme if lexeme[0] in "'\"" else lexeme.lower())
    return " ".join(words)


def _is_plain(word: str) -> bool:
    """Whether a Jinja text means the same in either kind of quotes."""
    return not set(word[1:-1]) & set("'\"")


class ChangedCode:
    def __init__(self, base: Revision, head: Revision) -> None:
        self._root, self._engine = head.graph.name, head.config.credentials.type
        self._named: dict[str, list[Macro]] = defaultdict(list)
        macros = base.macros | head.macros
        for macro in macros.values():
            self._named[self._called_as(macro)].append(macro)
        self._variables = {
            name.rpartition(".")[2]
            for name in base.variables.keys() | head.variables.keys()
            if base.variables.get(name) != head.variables.get(name)
        } - _HARMLESS_VARS

        is_adopting = all(macro.package != "vouch" for macro in base.macros.values())
        callers = defaultdict(list)
        origins: dict[Macro, set[str]] = {}
        for id, macro in macros.items():
            for called in self._called(macro.sql, macro.package):
                callers[called].append(macro)
            origins[macro] = self._variables_in(macro.sql)
            is_adopted = is_adopting and id not in base.macros and _comes_with_vouch(macro)
            if _differs(base.macros.get(id), head.macros.get(id)) and not is_adopted:
                origins[macro].add(f"the macro {macro.name}")
        self._causes: dict[Macro, set[str]] = defaultdict(set)
        for origin, causes in origins.items():
            waiting = [origin] if causes else []
            while waiting:
                if not causes <= self._causes[macro := waiting.pop()]:
                    self._causes[macro] |= causes
                    waiting += callers[macro]
        self._origins = origins

    def behind(self, code: str, package: str) -> set[str]:
        """Each changed macro and var that the code uses, however indirectly."""
        causes = self._variables_in(code)
        for macro in self._called(code, package):
            causes |= self._causes[macro]
        return causes

    def behind_macro(self, name: str, *, directly: bool = False) -> set[str]:
        """The same for a macro that dbt calls by itself, in whichever package it finds it."""
        causes = self._origins if directly else self._causes
        return {cause for macro in self._named[name] for cause in causes[macro]}

    def _called_as(self, macro: Macro) -> str:
        engines = f"(?:default|{self._engine})"
        return re.sub(rf"^{engines}__|^(materialization_.+)_{engines}$", r"\1", macro.name)

    def _variables_in(self, code: str) -> set[str]:
        return {f"the var {name}" for name in self._variables & set(_VAR.findall(code))}

    def _called(self, code: str, package: str) -> Iterator[Macro]:
        jinja = " ".join(_JINJA.findall(_JINJA_COMMENT.sub(" ", code)))
        for name in _DISPATCH.findall(jinja):
            yield from self._named.get(name, ())
        for qualifier, qualified, bare in set(_CALL.findall(jinja)):
            packages = {qualifier} if qualifier else {package, self._root, "dbt"}
            for macro in self._named.get(qualified or bare, ()):
                if macro.package in packages and macro.name == (qualified or bare):
                    yield macro
            # One engine's version can also be called by its full name.
            yield from (
                macro
                for macro in self._named.get((qualified or bare).partition("__")[2], ())
                if macro.name == (qualified or bare)
            )


def _comes_with_vouch(macro: Macro) -> bool:
    """Whether it is as `vouch init` writes it, which leaves a project's own tests their meaning."""
    if macro.package == "vouch":
        return macro.sql.strip() in _package_text()
    return canonical(macro.sql) == canonical(_GATED_TEST_SQL)


@cache
def _package_text() -> str:
    return "".join(file.read_text("utf-8") for file in SOURCE.rglob("*.sql"))


def _differs(before: Macro | None, after: Macro | None) -> bool:
    if before is None or after is None:
        return True
    return before.sql != after.sql and canonical(before.sql) != canonical(after.sql)
