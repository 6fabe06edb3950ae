"""The calls in a new staging model, as Jinja. Every name in them is in snake case."""

import re
from collections.abc import Iterator

from vouch.core.drafts import Draft

WIDTH = 110
_STEP = 4
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ARGUMENT = re.compile(rf"""(?:{_QUOTED}|[^'" ])+""")
_CHARACTER = r"(?:\\x..|\\u....|\\U........|\\.|[^\\])"


def opening(draft: Draft) -> str:
    arguments = ["'typed'", repr(draft.domain), repr(draft.name)]
    if draft.key:
        arguments.append(f"grain={list(draft.key)}")
    if draft.money:
        arguments += [f"amount={draft.money[0]!r}", f"amount_type={draft.types[draft.money[0]]!r}"]
    return f"{{{{ vouch.apply_delivery_rules({', '.join(arguments)}, rules=["


def rules(draft: Draft) -> Iterator[str]:
    """First those against the damage that any file can suffer."""
    texts = [field for field in draft.fields if field.type == "text"]
    if draft.types:
        yield f"vouch.is_readable({draft.name!r}, action='flag')"
    if ids := [field.name for field in texts if field.is_id]:
        action = "" if set(ids) <= set(draft.key) else ", action='flag'"
        yield f"vouch.ids_are_whole({draft.name!r}, {ids}{action})"
    if words := [field.name for field in texts if not field.is_id]:
        yield f"vouch.text_is_legible({draft.name!r}, {words})"
    yield from (rule.call for rule in draft.rules)


def wrapped(call: str, indent: int) -> str:
    """Broken between its arguments, for a first line that has `indent` spaces before it."""
    room = WIDTH - indent - _STEP
    words = [piece for word in _ARGUMENT.findall(call) for piece in _pieces(word, room)]
    lines = [" " * indent + words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(" " * (indent + _STEP) + word)
    return "\n".join(lines).lstrip()


def _pieces(word: str, room: int) -> list[str]:
    """Jinja joins two texts that stand side by side."""
    if len(word) <= room or not (found := re.search(_QUOTED, word)):
        return [word]
    quote, parts = found[0][0], [""]
    for chunk in re.findall(rf"(?:(?! ){_CHARACTER}){{1,15}} ?| ", found[0][1:-1]):
        if len(parts[-1] + chunk) > room - 30:
            parts.append("")
        parts[-1] += chunk
    pieces = [f"{quote}{part}{quote}" for part in parts]
    pieces[0] = word[: found.start()] + pieces[0]
    pieces[-1] += word[found.end() :]
    return pieces
