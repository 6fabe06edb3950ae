"""Edits a user's YAML in place. Every byte that is not part of the edit stays as it is.

Loading and dumping would indent, quote and wrap the whole file again. So ruamel.yaml only says
where each value stands, and the new text is put in there.
"""

import re
from collections.abc import Callable, Sequence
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


def add_tests(path: Path, text: str, model: str, tests: Sequence[Sequence[str]]) -> str:
    """Add to a model's own tests, and give it an entry if it has none.

    Each test is the lines of an item of a block list, from its dash or a comment above that.
    """
    wanted = _unshared(settings_in(path, text))
    entries = wanted["models"] = as_list(wanted.get("models"))
    names = [entry.get("name") if isinstance(entry, dict) else None for entry in entries]
    if model not in names:
        entries.append({"name": model})
    position = names.index(model) if model in names else len(names)
    # dbt refuses an entry that has both. A new list follows the habit of the file.
    entry, is_old_style = (
        entries[position],
        re.search(r"\btests:", text) and "data_tests:" not in text,
    )
    key = (
        "tests"
        if "tests" in entry or (is_old_style and "data_tests" not in entry)
        else "data_tests"
    )
    lines = [line for test in tests for line in test]
    entry[key] = [*as_list(entry.get(key)), *yaml.safe_load("\n".join(lines))]

    def edit(body: str) -> str:
        root = _root(body)
        if model in names:
            return _add_items(body, _entry(root, "models")[1].value[position], key, lines)
        name = yaml.safe_dump({"name": model}, allow_unicode=True).strip()
        return _add_items(body, root, "models", [f"- {name}", f"  {key}:", *_indented(lines, 4)])

    return _checked(path, text, wanted, edit, "\n".join([f"under {model},", f"{key}:", *lines]))


def _unshared(value: Any) -> Any:
    """A copy in which no two places hold the same list, as they do through an anchor."""
    if isinstance(value, dict):
        return {name: _unshared(entry) for name, entry in value.items()}
    return [_unshared(entry) for entry in value] if isinstance(value, list) else value


def _root(text: str) -> Any:
    return YAML(typ="safe", pure=True).compose(text)


def _entry(mapping: Any, key: str) -> tuple[Any, Any]:
    """The key's node and its value's, or two Nones."""
    entries = mapping.value if isinstance(mapping, MappingNode) else []
    return next(((k, v) for k, v in reversed(entries) if k.value == key), (None, None))


def _add_items(text: str, mapping: Any, key: str, lines: list[str]) -> str:
    """Add items, given as lines in block style, to the list under a key of any mapping."""
    if not isinstance(mapping, MappingNode):
        return _insert_lines(text, len(text), [f"{key}:", *_indented(lines, 2)])
    name, value = _entry(mapping, key)
    column = mapping.value[0][0].start_mark.column if mapping.value else 0
    items = yaml.safe_load("\n".join(lines))
    in_flow = yaml.safe_dump(
        items, default_flow_style=True, sort_keys=False, allow_unicode=True, width=float("inf")
    ).strip()
    if name is None and mapping.flow_style:
        return _extend_flow(text, mapping, f"{key}: {in_flow}")
    if name is None:
        added = _indented([f"{key}:", *_indented(lines, 2)], column)
        # A model's own tests read best above its columns.
        columns, _ = _entry(mapping, "columns")
        before = [
            entry
            for entry in mapping.value
            if not columns or entry[0].start_mark.index < columns.start_mark.index
        ]
        last = MappingNode("", before or mapping.value, flow_style=False)
        return _insert_lines(text, _after(text, last), added)
    if isinstance(value, SequenceNode) and value.flow_style:
        return _extend_flow(text, value, in_flow[1:-1])
    if isinstance(value, SequenceNode):
        dash = re.search(
            r"^ *(?=-)", text[name.start_mark.index :].partition("\n")[2], re.MULTILINE
        )
        return _insert_lines(
            text, _after(text, value), _indented(lines, len(dash[0]) if dash else 0)
        )
    if _is_empty(value) and not mapping.flow_style:
        return _insert_lines(text, _after(text, name), _indented(lines, column + 2))
    return text[: value.start_mark.index] + in_flow + text[value.end_mark.index :]


def _indented(lines: list[str], columns: int) -> list[str]:
    return [" " * columns + line for line in lines]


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
    root = _root(text)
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
