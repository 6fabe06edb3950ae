"""Edits a user's YAML in place. Every byte that is not part of the edit stays as it is.

Loading and dumping would indent, quote and wrap the whole file again. So ruamel.yaml only says
where each value stands, and the new text is put in there.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from vouch.core.errors import Refusal
from vouch.core.project_files import line_end

_BOM = "\ufeff"


def settings_in(path: Path, text: str) -> dict[str, Any]:
    """The file's top level, as dbt reads it."""
    try:
        settings = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        raise Refusal(f"{path} is not valid YAML:\n{error}") from None
    if not isinstance(settings, dict | None):
        raise Refusal(f"{path} must hold `name: value` lines, and it does not.")
    return settings or {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def append(path: Path, text: str, key: str, item: str) -> str:
    """Add an item, given as one line of YAML, to the list under a top-level key.

    A key that is missing is added, and a single value becomes the first item.
    """
    settings = settings_in(path, text)
    wanted = settings | {key: [*as_list(settings.get(key)), yaml.safe_load(item)]}
    return _checked(path, text, wanted, lambda body: _append(body, key, item), f"{key}: [{item}]")


def _checked(path: Path, text: str, wanted: object, edit: Callable[[str], str], gist: str) -> str:
    body = text.removeprefix(_BOM)
    try:
        edited = text.removesuffix(body) + edit(body)
        if yaml.safe_load(edited) == wanted:
            return edited
    except (YAMLError, yaml.YAMLError):
        pass
    raise Refusal(
        f"{path} cannot be edited without changing something else in it, as happens where a "
        f"value is shared through an anchor. Add this yourself, and run the command again: {gist}"
    )


def _append(text: str, key: str, item: str) -> str:
    root = YAML(typ="safe", pure=True).compose(text)
    if not isinstance(root, MappingNode):
        return _insert_lines(text, len(text), [f"{key}:", f"  - {item}"])
    found = [(name, value) for name, value in root.value if name.value == key]
    in_flow = item if item.startswith(("'", '"', "{")) else f"{{{item}}}"
    indent = " " * root.start_mark.column
    if not found:
        if root.flow_style:
            return _extend_flow(text, root, f"{key}: [{in_flow}]")
        lines = [f"{indent}{key}:", f"{indent}  - {item}"]
        return _insert_lines(text, root.end_mark.index, lines)

    name, value = found[-1]
    start, end = value.start_mark.index, value.end_mark.index
    if isinstance(value, SequenceNode) and value.flow_style:
        return _extend_flow(text, value, in_flow)
    if isinstance(value, SequenceNode):
        dash = re.search(r"^ *-", text[name.start_mark.index :].partition("\n")[2], re.MULTILINE)
        return _insert_lines(text, _after(text, value), [f"{dash[0] if dash else '-'} {item}"])
    if _is_empty(value):
        return _insert_lines(text, _after(text, name), [f"{indent}  - {item}"])
    if value.tag.endswith(":null"):
        return f"{text[:start]}[{in_flow}]{text[end:]}"
    if root.flow_style:
        return f"{text[:start]}[{text[start:end]}, {in_flow}]{text[end:]}"

    # The later lines of a long value must stay to the right of its dash.
    dash_indent = indent + "  " * (value.start_mark.line == value.end_mark.line)
    head = text[:start].rstrip(" ")
    head += "" if head.endswith("\n") else line_end(text)
    text = _insert_lines(text, _after(text, value), [f"{dash_indent}- {item}"])
    return f"{head}{dash_indent}- {text[start:]}"


def _is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.start_mark.index == node.end_mark.index


def _end(node: Node) -> int:
    """Where its own text ends. A block's end mark lies past the comments that follow it."""
    if isinstance(node, ScalarNode) or getattr(node, "flow_style", False):
        return int(node.end_mark.index)
    parts = node.value[-1] if isinstance(node, MappingNode) else node.value
    return max(_end(part) for part in parts if not _is_empty(part))


def _after(text: str, node: Node) -> int:
    """The start of the first line after the node."""
    last_character = len(text[: _end(node)].rstrip())
    return text.find("\n", last_character) + 1 or len(text)


def _insert_lines(text: str, at: int, lines: list[str]) -> str:
    head, ending = text[:at], line_end(text)
    if head and not head.endswith("\n"):
        head += ending
    return head + "".join(line + ending for line in lines) + text[at:]


def _extend_flow(text: str, node: Node, entry: str) -> str:
    if not node.value:
        at = node.end_mark.index - 1
        return text[:at] + entry + text[at:]
    at = _end(node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1])
    return f"{text[:at]}, {entry}{text[at:]}"
