"""vouch.yml: what a user states about an export that its files cannot settle."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import yaml

from vouch.core.errors import Refusal
from vouch.loading.catalog import Table
from vouch.loading.readers import limits

FILE_NAME = "vouch.yml"

# strftime's notation or a spreadsheet's, and not a word that happens to hold d, m and y.
_DATE_FORMAT = r"(?i)(?:%-?[a-z]|mi|[ap]m|[dmyhstzf]|[\W0-9])++"


@dataclass(frozen=True)
class Settings:
    """One table's entry."""

    file: tuple[str, ...] = field(default=(), repr=False)
    """Left out of the repr, which tells whether two loads read the same bytes in the same way."""
    columns: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    encoding: str = "utf-8"
    separator: str | None = None
    decimal: str | None = None
    date_format: str | None = None
    """Reduced to the order of its parts: dmy, mdy or ymd."""
    timezone: ZoneInfo | None = None


def read_settings(folder: Path, tables: Sequence[Table]) -> dict[str, Settings]:
    """The settings of every table, which are the defaults where vouch.yml is silent."""
    entries = _mapping(_document(folder), [table.name for table in tables])
    return {table.name: _settings(entries.get(table.name), table) for table in tables}


def _document(folder: Path) -> yaml.Node | None:
    # Nodes rather than values: they know their line, and `No` and `007` stay text.
    for entry in folder.iterdir():
        if entry.name != FILE_NAME and entry.name.lower() in (FILE_NAME, "vouch.yaml"):
            raise Refusal(f"{entry.name}: settings are read from {FILE_NAME} only. Rename it.")
    path = folder / FILE_NAME
    if not path.exists():
        return None
    if path.stat().st_size > limits.SETTINGS_BYTES:
        raise Refusal(f"{FILE_NAME} is larger than the limit of {limits.SETTINGS_BYTES >> 20} MiB.")
    try:
        document: yaml.Node | None = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Refusal(f"{FILE_NAME}{line}: this is not YAML ({error.problem}).") from error
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise Refusal(f"{FILE_NAME} is not YAML in UTF-8.") from error
    return document


def _settings(entry: yaml.Node | None, table: Table) -> Settings:
    names = [column.name for column in table.columns]
    readers: dict[str, Callable[[yaml.Node], Any]] = {
        "file": _patterns,
        "columns": lambda node: _texts(node, names),
        "values": lambda node: {name: _texts(to) for name, to in _mapping(node, names).items()},
        "encoding": _encoding,
        "separator": _separator,
        "decimal": _decimal,
        "date_format": _date_order,
        "timezone": _timezone,
    }
    return Settings(**{key: readers[key](node) for key, node in _mapping(entry, readers).items()})


def _patterns(node: yaml.Node) -> tuple[str, ...]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return tuple(_text(item).removeprefix("./") for item in items)


def _encoding(node: yaml.Node) -> str:
    name = _text(node)
    try:
        "a".encode(name, "surrogateescape")
    except (LookupError, ValueError) as error:
        raise _refusal(node, f"{name!r} is not an `encoding`, such as cp1252.") from error
    return name


def _separator(node: yaml.Node) -> str:
    separator = "\t" if _text(node) in ("tab", r"\t") else _text(node)
    if not re.fullmatch(r'(?a)[^\w" \r\n\x80-\U0010ffff]', separator):
        raise _refusal(node, '`separator` is one punctuation mark, such as ";", or the word tab.')
    return separator


def _decimal(node: yaml.Node) -> str:
    if _text(node) not in (".", ","):
        raise _refusal(node, '`decimal` is "." or ",".')
    return _text(node)


def _date_order(node: yaml.Node) -> str:
    parts = re.findall("[dmy]", _text(node).lower().replace("%b", "m").replace("%e", "d"))
    order = "".join(dict.fromkeys(parts))
    if order not in ("dmy", "mdy", "ymd") or not re.fullmatch(_DATE_FORMAT, _text(node)):
        raise _refusal(node, "`date_format` is DD/MM/YYYY, MM/DD/YYYY or YYYY-MM-DD.")
    return order


def _timezone(node: yaml.Node) -> ZoneInfo:
    name = _text(node)
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError) as error:
        raise _refusal(node, f"{name!r} is not a `timezone`, such as America/Sao_Paulo.") from error


def _texts(node: yaml.Node, known: Collection[str] | None = None) -> dict[str, str]:
    return {key: _text(value) for key, value in sorted(_mapping(node, known).items())}


def _mapping(node: yaml.Node | None, known: Collection[str] | None) -> dict[str, yaml.Node]:
    if node is None or _is_null(node):
        return {}
    if not isinstance(node, yaml.MappingNode):
        raise _refusal(node, "expected `name: value` pairs.")
    entries: dict[str, yaml.Node] = {}
    for key_node, value in node.value:
        # As a key, `null` is the text that an export uses for a missing value.
        key = key_node.value if _is_null(key_node) else _text(key_node)
        if known is not None and key not in known:
            raise _refusal(key_node, f"unknown key {key!r}. Known here: {', '.join(known)}.")
        if key in entries:
            raise _refusal(key_node, f"{key!r} is given twice.")
        entries[key] = value
    return entries


def _text(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode) or re.search("[\ud800-\udfff]", node.value):
        raise _refusal(node, "expected one text value.")
    return "" if _is_null(node) else unicodedata.normalize("NFC", node.value)


def _is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.tag == "tag:yaml.org,2002:null"


def _refusal(node: yaml.Node, problem: str) -> Refusal:
    return Refusal(f"{FILE_NAME}, line {node.start_mark.line + 1}: {problem}")
