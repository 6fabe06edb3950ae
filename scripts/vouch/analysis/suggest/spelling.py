"""Writes a law as SQL, YAML or Jinja, in which a user's names and values stay what they are."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import yaml

from vouch.core.sql import identifier
from vouch.core.suggestions import Law

# What DuckDB or PostgreSQL would not read as a column's name.
_RESERVED = """
    all analyse analyze and anti any array as asc asof asymmetric at authorization between binary
    both by case cast check collate collation column columns concurrently constraint create cross
    current_catalog current_date current_role current_schema current_time current_timestamp
    current_user default deferrable desc describe distinct do else end except false fetch for
    foreign freeze from full generated glob grant group having ilike in initially inner intersect
    interval into is isnull join lambda lateral leading left like limit localtime localtimestamp
    map natural not notnull null offset on only or order outer overlaps pivot pivot_longer
    pivot_wider placing positional primary qualify references returning right select semi
    session_user show similar some struct summarize symmetric system_user table tablesample then to
    trailing true try_cast union unique unpack unpivot user using variadic verbose when where window
    with
"""
_KEYWORDS = frozenset(_RESERVED.split())
# dbt renders such a text when it is among a test's arguments.
_JINJA = re.compile(r"{[{%#]|[#%}]}|^\s*(env_var|ref|var|source|doc)\s*\(")
_LONGEST_NAME = 63


def in_sql(column: str) -> str:
    """In quotes only where it needs them."""
    is_plain = re.fullmatch(r"[a-z_][a-z0-9_]*", column) and column not in _KEYWORDS
    return column if is_plain else identifier(column)


def as_argument(column: str) -> str:
    """Unquoted, its case could be folded, or it could read as a call or a path."""
    return column if re.fullmatch(r"[a-z0-9_ ]+", column) else identifier(column)


def snake_case(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", text.lower()).strip("_")


def shortened(name: str, longest: int = _LONGEST_NAME) -> str:
    """PostgreSQL would cut a longer name, and two could then be one."""
    digest = hashlib.sha256(name.encode()).hexdigest()[:6]
    return name if len(name) <= longest else f"{name[: longest - 7].rstrip('_')}_{digest}"


def check_name(law: Law) -> str:
    return shortened(snake_case(f"{law.table}_{law.name}"))


def as_test(law: Law) -> dict[str, Any]:
    """An entry of a model's `data_tests`."""
    arguments = {
        name: value if name == "to" and law.parent else _unrendered(value)
        for name, value in law.arguments.items()
    }
    return {f"vouch.{law.test}": {"name": check_name(law), "arguments": arguments}}


def as_yaml(law: Law) -> str:
    """The same on one line."""
    return in_flow(as_test(law))[1:-1]


def in_flow(value: object) -> str:
    """A list or a mapping as one line of YAML."""
    text = yaml.dump(
        value, Dumper=_OneLine, default_flow_style=True, sort_keys=False, allow_unicode=True,
        width=float("inf"),
    )  # fmt: skip
    return text.strip()


def as_rule(law: Law, **options: object) -> str:
    """An entry of the `rules` of `apply_rules`."""
    arguments = {**law.arguments, "name": law.name, **options}
    first = next(name for name in ("column_name", "columns", "expression") if name in arguments)
    subject = arguments.pop(first)
    written = [_in_jinja(subject[0] if first == "columns" and len(subject) == 1 else subject)]
    written += [
        f"{name}={value if name == 'to' and law.parent else _in_jinja(value)}"
        for name, value in arguments.items()
    ]
    return f"vouch.{law.test}({', '.join(written)})"


def merged(laws: Iterable[Law]) -> list[Law]:
    """The same laws in fewer checks: required columns, the ends of a range, and totals."""
    together: dict[object, Law] = {}
    for law in laws:
        subject = merges_under(law)
        together[subject] = _joined(together[subject], law) if subject in together else law
    return list(together.values())


def merges_under(law: Law) -> object:
    """Laws that give the same answer become one check."""
    if law.test == "required" and "where" not in law.arguments:
        return law.table, law.test
    if law.test == "reconciles":
        return law.table, law.parent, law.arguments.get("to_where"), law.arguments.get("within")
    return (law.table, law.test, law.columns) if law.test == "in_range" else law


def _joined(first: Law, second: Law) -> Law:
    if first.test == "in_range":
        bounds = {**first.arguments, **second.arguments}
        bounds["allow_null"] = bounds.pop("allow_null")
        return replace(
            first,
            kind=second.kind,
            name=shortened(snake_case(f"{first.columns[0]}_range")),
            statement=f"{first.statement}, and {second.statement}",
            arguments=bounds,
            evidence=second.evidence,
        )
    columns = first.columns + second.columns
    if first.test == "reconciles":
        sides = {
            side: [*first.arguments[side], *second.arguments[side]]
            for side in ("measures", "to_measures")
        }
        statement = f"The totals of {', '.join(columns)} are those of {first.parent}"
        return replace(
            first, columns=columns, statement=statement, arguments={**first.arguments, **sides}
        )
    return replace(
        first,
        name="required",
        columns=columns,
        statement=f"{', '.join(columns)} always have a value",
        arguments={"columns": list(map(as_argument, columns))},
    )


def _unrendered(value: Any) -> Any:
    """A text that dbt would run becomes Jinja that gives that text."""
    if isinstance(value, list | tuple):
        return [_unrendered(entry) for entry in value]
    if isinstance(value, dict):
        return {name: _unrendered(entry) for name, entry in value.items()}
    if isinstance(value, str) and _JINJA.search(value):
        return f"{{{{ {_in_jinja(value)} }}}}"
    return value


def _in_jinja(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_in_jinja, value))}]"
    if not isinstance(value, str):
        return "none" if value is None else json.dumps(value)
    quote = '"' if "'" in value and '"' not in value else "'"

    def escaped(character: str) -> str:
        if character in (quote, "\\"):
            return f"\\{character}"
        is_unsafe = character in "{}" and _JINJA.search(value)
        if is_unsafe or not character.isprintable():
            return f"\\x{ord(character):02x}" if ord(character) < 256 else ascii(character)[1:-1]
        return character

    return f"{quote}{''.join(map(escaped, value))}{quote}"


class _OneLine(yaml.SafeDumper):
    """Quotes whatever a YAML 1.1 or 1.2 reader could take for anything but text."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        is_word = re.fullmatch(r"[^\W\d][\w .]*", text) and text.lower() not in ("y", "n")
        needs_double = not text.isprintable() or ("'" in text and '"' not in text)
        style = '"' if needs_double else None if is_word else "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_OneLine.add_representer(str, _OneLine.represent_text)
