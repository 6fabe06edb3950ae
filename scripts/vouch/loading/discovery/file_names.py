"""What a file's name says about its table."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from vouch.core.naming import snake_case
from vouch.loading.readers.files import DataFile
from vouch.loading.readers.matching import DATE, DATE_WORD

_GAP = r"[ _.()-]"
_STAMP = rf"(?:(?:part|chunk|page|p){_GAP}*+[0-9]++|{DATE_WORD})"
_STAMPED = re.compile(
    rf"(?i)(?P<before>(?=[0-9])(?:{_STAMP}{_GAP}++)++)?(?P<name>.+?)"
    rf"(?P<after>(?:[0-9]{{4,}}+)?(?:{_GAP}++{_STAMP})*+){_GAP}*+"
)
_NAMELESS = re.compile(rf"(?i)(?:{_GAP}*+{_STAMP})++{_GAP}*|part-[0-9]+-.*|.*=.*|data(?:_[0-9]+)?")
_PADDING = ("dataset", "data", "export", "exported", "extract", "dump", "raw", "final", "tbl")


@dataclass(frozen=True)
class Label:
    name: str
    """In snake case. It is empty if the file has only a date or a number."""
    alias: str
    """Matches this file, and the one that the next export will make."""


def label(file: DataFile) -> Label:
    """A file such as `orders/part-0001.parquet` goes by its folder."""
    path = PurePosixPath(file.name[: -len(".gz")] if file.gzipped else file.name)
    if _NAMELESS.fullmatch(path.stem):
        folders = (re.sub(r"(?i)\.zip$", "", folder) for folder in reversed(path.parts[:-1]))
        if folder := next((name for name in folders if not _NAMELESS.fullmatch(name)), None):
            return Label(snake_case(folder), folder)
        is_date = re.fullmatch(rf"(?i)(?:{_GAP}*+(?:{DATE_WORD}))++", path.stem)
        return Label("", DATE if is_date else path.stem)
    found = _STAMPED.fullmatch(path.stem)
    assert found
    before = DATE + re.sub(r".*[^ _.()-]", "", found["before"]) if found["before"] else ""
    # The loader takes trailing numbers for parts by itself.
    has_words = re.search("(?i)[a-z]", re.sub("(?i)part|chunk|page", "", found["after"]))
    name = found["name"] if found["after"] else path.stem[found.start("name") :]
    return Label(snake_case(name), before + name + (DATE if has_words else ""))


def shortened(names: Collection[str], domain: str) -> dict[str, str]:
    """Each name without what says nothing about its table: `shop_orders_export` is `orders`."""
    trimmed = {name: _without_padding(name) for name in names}
    firsts = Counter(name.partition("_")[0] for name in trimmed.values() if "_" in name)
    # Beside `orders`, the word in `order_items` and `order_payments` is a part of their names.
    shared = [
        word
        for word, count in firsts.items()
        if count >= 3 and 2 * count > len(names) and not {word, f"{word}s"} & {*trimmed.values()}
    ]
    short = {}
    for name, text in trimmed.items():
        prefix = next((f"{word}_" for word in (domain, *shared) if text.startswith(f"{word}_")), "")
        rest = _without_padding(text.removeprefix(prefix))
        short[name] = rest if rest[:1].isalpha() and rest not in _PADDING else text
    counts = Counter(short.values())
    return {name: text if counts[text] == 1 else name for name, text in short.items()}


def _without_padding(name: str) -> str:
    words = name.split("_")
    for end in (-1, 0):
        while len(words) > 1 and words[end] in _PADDING:
            words.pop(end)
    return "_".join(words)
