"""Quoting for the little SQL that Python writes."""

from typing import Any

Row = dict[str, Any]


def identifier(*parts: str) -> str:
    """A quoted, dot-separated name."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def literal(text: object) -> str:
    """A string literal, for the places where a database takes no parameter."""
    return "'" + str(text).replace("'", "''") + "'"
