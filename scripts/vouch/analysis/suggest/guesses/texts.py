"""The lists and formats of text columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from vouch.analysis.suggest import names
from vouch.analysis.suggest.guesses.guess import Guess, guess, is_nearly_all, on
from vouch.analysis.suggest.guesses.references import dated_parent
from vouch.analysis.suggest.profile import SUPPORT, Field, Profile

_LONGEST_LIST = 12
_LONGEST_LABEL = 80
_VARIED = 20
_EARLY_SHARE = 0.3
_NAMED = {
    "uuid": ("a UUID", r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"),
    "email": ("an email address", r"[^@\s]+@[^@\s]+\.\w+"),
    "url": ("a URL", r"https?://\S+"),
}
_ALPHABETS = ("0-9", "A-Z", "a-z", "0-9a-f", "0-9A-F", "0-9A-Z", "0-9a-z", "0-9A-Za-z")
_SEPARATOR = re.compile(r"([-_./:])")
# Neither blank nor padded, nor one of a spreadsheet's errors, such as #N/A.
_LABEL = r"(?s)[\pL\pN].*"


def lists(profile: Profile, others: Sequence[Profile]) -> Iterator[Guess]:
    """A list is closed when each value is common, and was there from early on."""
    candidates = profile.having(_may_be_listed)
    aged = _aged_rows(profile, others) if candidates else None
    for one in candidates:
        is_named = names.ends_in(one.name, names.CLOSED_LIST)
        # Where nothing tells the order of the rows, only its name says that a list does not grow.
        if not aged and not is_named:
            continue
        is_late, is_newer = ("vouch_is_late", "vouch_is_newer") if aged else ("false", "false")
        counted = profile.session.execute(f"""
            select
                {one.sql},
                count(*) filter (where {is_late} is not true),
                count(*) filter (where {is_newer} is not true),
                count(*)
            from {aged or profile.source}
            where {one.sql} is not null
            group by 1
            order by 4 desc, 3 desc
            limit {_LONGEST_LIST + 1}
        """).tuples
        # Where some values are rare, others are too rare to have been seen yet.
        common = max(3, min(5, one.older.filled // 100)) if is_named else 20
        rows = {value: count for value, _, older, count in counted if older >= common}
        is_growing = any(not early and count * _EARLY_SHARE >= 5 for _, early, _, count in counted)
        # One value so far, as of one shop or one plan, is how a business starts.
        if is_growing or not 1 < len(rows) <= _LONGEST_LIST:
            continue
        if is_nearly_all(sum(rows.values()), one.filled) and not any(map(one.hides, rows)):
            values = sorted(rows)
            statement = f"{one.name} is one of {', '.join(map(repr, values))}"
            yield guess(
                profile, "list", [one], statement, "in_set", on(one, values=values),
                seen=f"the rarest value is in {min(rows.values()):,} rows",
            )  # fmt: skip


def formats(profile: Profile) -> Iterator[Guess]:
    """A format is made of classes of characters, and so holds no value of the column."""
    for one in profile.having(lambda one: one.is_text):
        for words, arguments in _formats(one):
            yield guess(
                profile, "format", [one], f"{one.name} {words}", "matches", on(one, **arguments),
                rivals=(one, "format"),
            )  # fmt: skip


def _aged_rows(profile: Profile, others: Sequence[Profile]) -> str | None:
    """The rows, each marked by when it came. A line that has no time is as old as its order."""

    def ages(of: Profile) -> str:
        return f"{of.is_after(_EARLY_SHARE)} as vouch_is_late, {of.is_newer} as vouch_is_newer"

    if profile.order:
        return f"(select *, {ages(profile)} from {profile.source}) as aged"
    if not (found := dated_parent(profile, others)):
        return None
    one, parent = found
    return f"""
        {profile.source}
        left join (
            select {parent.key[0].sql} as vouch_key, {ages(parent)} from {parent.source}
        ) as parents on vouch_key = {one.sql}
    """


def _may_be_listed(one: Field) -> bool:
    if not one.is_text or one.is_personal or one.older.filled < SUPPORT:
        return False
    is_short = len(one.counts) <= 2 * _LONGEST_LIST and one.most <= _LONGEST_LABEL
    return is_short and not one.is_open_ended


def _formats(one: Field) -> Iterator[tuple[str, dict[str, str]]]:
    """The strictest first."""
    for name, (words, pattern) in _NAMED.items():
        if len(one.values) >= 5 and _fits(one, pattern):
            yield f"is {words}", {"format": name}
            break
    else:
        # Names that look like codes today need not do so tomorrow.
        if not names.ends_in(one.name, names.GROWING_LIST) and (shape := _shape(one)):
            yield f"has the form {shape}", {"pattern": shape}
    is_label = one.most <= _LONGEST_LABEL and not names.has(one.name, names.PROSE)
    if is_label and len(one.values) >= SUPPORT and _fits(one, r"(?s)[^\W_].*"):
        yield "starts with a letter or a digit", {"pattern": _LABEL}


def _fits(one: Field, pattern: str) -> bool:
    matches = re.compile(pattern).fullmatch
    return is_nearly_all(sum(n for text, n in one.counts.items() if matches(text)), len(one.values))


def _shape(one: Field) -> str | None:
    """The pattern of a code, such as `[A-Z]+-[0-9]+`. Words have none."""
    if len(one.counts) < (5 if one.is_identifier else _VARIED) or len(one.values) < SUPPORT:
        return None
    split = sorted((_SEPARATOR.split(value) for value in one.values), key=lambda parts: parts[1::2])
    usual = max((list(same) for _, same in groupby(split, lambda parts: parts[1::2])), key=len)
    if not is_nearly_all(len(usual), len(split)) or len(usual[0]) > 11:
        return None
    pieces = [
        f"[{texts[0]}]".replace("[-]", "-").replace("[_]", "_") if position % 2 else _piece(texts)
        for position, texts in enumerate(zip(*usual, strict=True))
    ]
    shape = "".join(filter(None, pieces))
    is_code = "0-9" in shape or re.fullmatch(r"\[A-Z\]\{\d\}", shape)
    return shape if all(pieces) and is_code and _fits(one, shape) else None


def _piece(texts: tuple[str, ...]) -> str | None:
    """What stands between two separators."""
    different = set(texts)
    prefixed = [re.fullmatch(r"([A-Za-z]+)([0-9]+)", text) for text in texts]
    if is_nearly_all(sum(map(bool, prefixed)), len(texts)):
        letters, digits = zip(*(found.groups() for found in prefixed if found), strict=True)
        return f"{_piece(letters)}{_piece(digits)}"
    for alphabet in _ALPHABETS:
        matches = re.compile(f"[{alphabet}]+").fullmatch
        fitting = [text for text in texts if matches(text)]
        # A few values fit a narrow alphabet by chance.
        is_narrow = alphabet[-1] in "fF" and len(different) < _VARIED
        if is_nearly_all(len(fitting), len(texts)) and not is_narrow:
            return f"[{alphabet}]{_length(fitting, alphabet)}"
    return None


def _length(texts: list[str], alphabet: str) -> str:
    length = sorted(map(len, texts))[len(texts) // 2]
    is_fixed = is_nearly_all(sum(len(text) == length for text in texts), len(texts))
    different = set(texts)
    if not is_fixed or len(different) < _VARIED:
        return "+"
    if alphabet != "0-9":
        return f"{{{length}}}"
    # A counter gains a digit one day. Digits that repeat and fill their range are a code.
    is_code = len({text[0] for text in different}) == 10 and length >= 4
    return f"{{{length}}}" if is_code and int(max(different)) > 5 * len(different) else "+"
