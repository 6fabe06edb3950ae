"""What the YAML of a new domain says about its tables and columns."""

from collections.abc import Iterable
from typing import Any

import yaml

from vouch.core.drafts import Draft, Field

_TYPES = {"text": "string", "integer": "bigint"}
_ONLY_SQLFLUFF_RESERVES = ("commutator", "connect", "hashes", "merges", "negator", "rightarg")


def flow(value: object) -> str:
    """A list or a mapping on one line."""
    value = list(value) if isinstance(value, tuple) else value
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": float("inf")}
    return str(yaml.dump(value, Dumper=_OneLine, default_flow_style=True, **options)).strip()


def scalar(text: str) -> str:
    """A column may be named `no` or `null`."""
    return flow([text])[1:-1]


def table_meta(draft: Draft, has_demo: bool) -> dict[str, object]:
    """vouch's own project stops when two tables claim one entity."""
    entity = f"{draft.domain} {draft.name}" if has_demo else None
    return _given(key=list(draft.key), aliases=_inert(draft.aliases), entity=entity)


def column_meta(draft: Draft, field: Field) -> dict[str, object]:
    return _given(
        kind=field.kind if field.kind != "text" else None,
        currency=field.currency,
        unit=field.unit,
        optional=field.is_optional,
        restricted=field.name in draft.restricted,
        aliases=_inert(field.aliases),
    )


def data_type(field: Field) -> str:
    return _TYPES.get(field.type, field.type)


def description(draft: Draft, field: Field) -> str:
    """What is known without knowing the business."""
    name, parent = field.name, draft.parents.get(field.name)
    currency = f" in {field.currency}" if field.currency != "unknown" else ""
    facts = [
        name in draft.key and ("The key." if len(draft.key) == 1 else "A part of the key."),
        parent and f"Refers to {parent}.",
        name == draft.event_time and "When it happened.",
        field.currency and f"Money{currency}.",
        field.unit and "In percent.",
        field.type == "timestamp" and "In UTC.",
        f"Delivered as {_inert([' '.join(field.header.split())])[0]}.",
    ]
    return " ".join(fact for fact in facts if isinstance(fact, str) and fact)


def amounts(draft: Draft) -> dict[str, str]:
    """`conserves` reads all its amounts as one type."""
    types = draft.types
    return {name: name for name in draft.money if types[name] == types[draft.money[0]]}


def is_quoted(field: Field) -> bool:
    return field.is_keyword or field.name in _ONLY_SQLFLUFF_RESERVES


def _given(**settings: object) -> dict[str, object]:
    return {name: value for name, value in settings.items() if value}


def _inert(aliases: Iterable[str]) -> list[str]:
    """dbt would run a header such as `{{ total }}`. To the loader a wide brace is a plain one."""
    return [alias.replace("{", "\uff5b").replace("}", "\uff5d") for alias in aliases]


class _OneLine(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_OneLine.add_representer(str, _OneLine.represent_text)
