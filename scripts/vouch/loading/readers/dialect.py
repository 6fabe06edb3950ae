"""The grammar of delimited text: separators, quotes, and quoted line breaks.

The csv module cannot serve here. It rejects a space after a closing quote or else accepts any
damage, and after a stray quote it cannot go back to the lines that it swallowed.
"""

import re
from collections.abc import Sequence


class Dialect:
    def __init__(self, separator: str) -> None:
        self.separator = separator
        mark = rf"\x{ord(separator):02x}"
        pad = rf"[^\S{mark}\r\n]*+"
        inside = r'(?:[^"]++|"")*+'
        self._fields = re.compile(rf'{mark}(?:{pad}"({inside})"{pad}(?={mark}|\Z)|([^{mark}]*+))')
        field = rf'(?:{pad}"{inside}"{pad}|(?!{pad}")[^{mark}]*+)'
        self._left_open = re.compile(rf'(?:{field}{mark})*+{pad}"{inside}')
        plain = f'(?:"[^"{mark}]*"|[^"{mark}]*)'
        self.plain_line = f"{plain}(?:{mark}{plain})*"
        """Matches a line that can be cut at every separator."""

    def split(self, record: str) -> tuple[list[str], bool]:
        """The fields as far as they can be read, and whether a quote in them is stray."""
        if '"' not in record:
            return record.split(self.separator), False
        fields = self._fields.findall(self.separator + record)
        stray = any('"' in bare and bare.lstrip().startswith('"') for _, bare in fields)
        return [bare or quoted.replace('""', '"') for quoted, bare in fields], stray

    def end_of_record(self, lines: Sequence[bytes], first: int) -> int | None:
        """The index after the line where no quote is left open; None if the lines run out."""
        for index in range(first, len(lines)):
            reopened = '"' if index > first else ""
            if not self._left_open.fullmatch(reopened + lines[index].decode()):
                return index + 1
        return None


def text_of(lines: Sequence[bytes]) -> str:
    """A record's lines as one text, without the last line's end."""
    return b"".join(lines).rstrip(b"\r\n").decode()
