"""Turns a header or a file's name into a name for SQL, and matches the two again."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

_LONGEST = 50
"""Leaves room, on a line of SQL and in a name that is built from it."""
_SIGNS: dict[str, str | int | None] = {
    "%": " pct ",
    "#": " number ",
    "&": " and ",
    "'": "",
    "\u2019": "",
}
# customerID and HTTPStatus break into words, and IDs and mRNA do not.
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[0-9])(?=[A-Z][a-z])")


def snake_case(text: str) -> str:
    """In ASCII. It is empty if the text has no letter or digit."""
    # A build needs only `name_key`, and starts faster without this.
    from slugify import slugify

    words = _HUMP.sub(" ", text).translate(str.maketrans(_SIGNS))
    # Currency signs would be spelled as letters, which read as a part of the word.
    words = re.sub(r"[^\w\u0300-\u036f]", " ", words)
    return slugify(words, separator="_", max_length=_LONGEST, word_boundary=True, save_order=True)


def name_key(name: str) -> str:
    """What is left of a column's name without its case, spacing and punctuation."""
    # NULs stay, or UTF-16 without a byte-order mark would pass for UTF-8.
    return re.sub(r"[^\w\0]|_", "", unicodedata.normalize("NFKC", name).casefold())


def unused(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name}_{number}" for number in count(2))
    return name if name not in taken else next(n for n in numbered if n not in taken)
