"""Users' values as the cells of a table in a terminal."""

from collections.abc import Sequence

LONGEST = 40


def cell(text: str | None, longest: int = LONGEST) -> str:
    """On one line, and in quotes where it could otherwise be mistaken or missed."""
    if text is None:
        return "NULL"
    if text in ("", "NULL") or text != text.strip() or not text.isprintable():
        text = repr(text)
    return text if len(text) <= longest else f"{text[: longest - 3]}..."


def grid(lines: Sequence[Sequence[str]], texts: int | None = None) -> str:
    """The first `texts` columns are aligned to the left, and by default all are."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            text.ljust(width) if texts is None or place < texts else text.rjust(width)
            for place, (text, width) in enumerate(zip(line, widths, strict=True))
        ).rstrip()
        for line in lines
    )
