"""Validates vouch.yml.

The model gets YAML's nodes, not its values: they know their line, and `No` and `007` stay text.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, cast
from zoneinfo import ZoneInfo

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError, ValidationInfo

from vouch.core.errors import Refusal
from vouch.loading.catalog import Column, Table
from vouch.loading.readers import limits, money, numbers
from vouch.loading.readers.settings import Expected

# strftime's notation or a spreadsheet's, and not a word that happens to hold d, m and y.
_DATE_FORMAT = r"(?i)(?:%-?[a-z]|mi|[ap]m|[dmyhstzf]|[\W0-9])++"


class _Mistake(Exception):
    def __init__(self, node: yaml.Node, problem: str) -> None:
        super().__init__(f"line {node.start_mark.line + 1}: {problem}")


def read_stated(path: Path, tables: Sequence[Table] | None) -> dict[str, dict[str, Any]]:
    """What the file states, for each table that it names. Without tables, any name will do."""
    by_name = {table.name: table for table in tables or ()}
    try:
        entries = _pairs(_document(path), None if tables is None else by_name)
        return {
            name: _stated(entry, by_name.get(name) or Table("", name, ()))
            for name, entry in entries.items()
        }
    except _Mistake as mistake:
        raise Refusal(f"{path.name}, {mistake}") from None


def _document(path: Path) -> yaml.Node | None:
    if path.stat().st_size > limits.SETTINGS_BYTES:
        raise Refusal(f"{path.name} is larger than the limit of {limits.SETTINGS_BYTES >> 20} MiB.")
    try:
        document: yaml.Node | None = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Refusal(f"{path.name}{line}: this is not YAML ({error.problem}).") from error
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise Refusal(f"{path.name} is not YAML in UTF-8.") from error
    return document


def _stated(node: yaml.Node, table: Table) -> dict[str, Any]:
    given = _pairs(node, _Entry.model_fields)
    try:
        entry = _Entry.model_validate(given, context=table)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        raise _Mistake(given[str(first["loc"][0])], problem) from None
    return {key: getattr(entry, key) for key in given}


def _pairs(node: yaml.Node | None, known: Collection[str] | None = None) -> dict[str, yaml.Node]:
    if node is None or _is_null(node):
        return {}
    if not isinstance(node, yaml.MappingNode):
        raise _Mistake(node, "expected `name: value` pairs.")
    entries: dict[str, yaml.Node] = {}
    for key_node, value in node.value:
        # As a key, `null` is the text that an export uses for a missing value.
        key = key_node.value if _is_null(key_node) else _text(key_node)
        if known is not None and key not in known:
            raise _Mistake(key_node, f"unknown key {key!r}. Known here: {', '.join(known)}.")
        if key in entries:
            raise _Mistake(key_node, f"{key!r} is given twice.")
        entries[key] = value
    return entries


def _by_column(node: yaml.Node, info: ValidationInfo) -> dict[str, yaml.Node]:
    return _pairs(node, [column.name for column in _columns(info)] or None)


def _columns(info: ValidationInfo) -> Sequence[Column]:
    return cast(Table, info.context).columns


def _expected(node: yaml.Node, info: ValidationInfo) -> Expected:
    given = _pairs(node, ("rows", "totals"))
    summable = [column.name for column in _columns(info) if column.kind == "number"]
    totals = {
        name: Decimal(_figure(total, numbers.CANONICAL, "a total, such as 1200.50"))
        for name, total in _pairs(given.get("totals"), summable if _columns(info) else None).items()
    }
    if "rows" not in given:
        return Expected(None, totals)
    return Expected(int(_figure(given["rows"], "[0-9]{1,18}", "a count, such as 1200")), totals)


def _figure(node: yaml.Node, pattern: str, kind: str) -> str:
    if not re.fullmatch(pattern, text := _text(node)):
        raise _Mistake(node, f"{text[:40]!r} is not {kind}.")
    return text


def _currency(code: str, info: ValidationInfo) -> str:
    if not re.fullmatch("[A-Z]{3}", code):
        raise ValueError("`currency` is a code of three capitals, such as EUR.")
    for column in _columns(info):
        if column.currency not in (None, money.UNKNOWN, code):
            raise ValueError(f"{column.name} is in {column.currency}, and nothing converts it.")
    return code


def _items(node: yaml.Node) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else [node]


def _text(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode) or re.search("[\ud800-\udfff]", node.value):
        raise _Mistake(node, "expected one text value.")
    return "" if _is_null(node) else unicodedata.normalize("NFC", node.value)


def _is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.tag == "tag:yaml.org,2002:null"


def _encoding(name: str) -> str:
    try:
        "a".encode(name, "surrogateescape")
    except (LookupError, ValueError):
        raise ValueError(f"{name!r} is not an `encoding`, such as cp1252.") from None
    return name


def _separator(text: str) -> str:
    separator = "\t" if text in ("tab", r"\t") else text
    if not re.fullmatch(r'(?a)[^\w" \r\n\x80-\U0010ffff]', separator):
        raise ValueError('`separator` is one punctuation mark, such as ";", or the word tab.')
    return separator


def _decimal(mark: str) -> str:
    if mark not in (".", ","):
        raise ValueError('`decimal` is "." or ",".')
    return mark


def _mode(mode: str) -> str:
    if mode not in ("full", "delta"):
        raise ValueError("`mode` is full or delta.")
    return mode


def _name(node: yaml.Node) -> str:
    if not (name := _text(node).strip()):
        raise ValueError("expected a name.")
    return name


def _date_order(text: str) -> str:
    parts = re.findall("[dmy]", text.lower().replace("%b", "m").replace("%e", "d"))
    order = "".join(dict.fromkeys(parts))
    if order not in ("dmy", "mdy", "ymd") or not re.fullmatch(_DATE_FORMAT, text):
        raise ValueError("`date_format` is DD/MM/YYYY, MM/DD/YYYY or YYYY-MM-DD.")
    return order


def _timezone(node: yaml.Node) -> ZoneInfo:
    name = _text(node)
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a `timezone`, such as America/Sao_Paulo.") from None


_Text = Annotated[str, BeforeValidator(_text)]
_Pattern = Annotated[_Text, AfterValidator(lambda pattern: pattern.removeprefix("./"))]
# Sorted, so that reordering the file does not make a delivery new.
_Texts = Annotated[dict[str, _Text], AfterValidator(lambda texts: dict(sorted(texts.items())))]
_Replacements = Annotated[_Texts, BeforeValidator(lambda node: _pairs(node))]


class _Entry(BaseModel):
    """None is for a key that is not given. Its default is in Settings."""

    file: Annotated[tuple[_Pattern, ...] | None, BeforeValidator(_items)] = None
    columns: Annotated[_Texts | None, BeforeValidator(_by_column)] = None
    values: Annotated[dict[str, _Replacements] | None, BeforeValidator(_by_column)] = None
    encoding: Annotated[_Text, AfterValidator(_encoding)] | None = None
    separator: Annotated[_Text, AfterValidator(_separator)] | None = None
    decimal: Annotated[_Text, AfterValidator(_decimal)] | None = None
    date_format: Annotated[_Text, AfterValidator(_date_order)] | None = None
    timezone: Annotated[ZoneInfo | None, BeforeValidator(_timezone)] = None
    mode: Annotated[_Text, AfterValidator(_mode)] | None = None
    deleted: Annotated[str | None, BeforeValidator(_name)] = None
    sheet: Annotated[str | None, BeforeValidator(_name)] = None
    currency: Annotated[_Text, AfterValidator(_currency)] | None = None
    expect: Annotated[Expected | None, BeforeValidator(_expected)] = None
