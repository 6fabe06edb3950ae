"""The spellings of a date or a timestamp."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

CANONICAL_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
CANONICAL_TIMESTAMP = CANONICAL_DATE + r"(?: [0-9]{2}:[0-9]{2}:[0-9]{2}(?:\.[0-9]{6})?)?"

_DAY = "(?:0?[1-9]|[12][0-9]|3[01])"
_MONTH = "(?:0?[1-9]|1[0-2])"
_REST = "(?:[ ,Tt].*)?"
# A two-digit year could stand first or last, so it fits either order and settles neither.
_SHORT_YEAR = "[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2}|[0-9]{1,2}[-/. ][A-Za-z]{3}[-/. ][0-9]{2}"

PATTERNS = {
    "dmy": f"(?:{_DAY}[-/.]{_MONTH}[-/.][0-9]{{4}}|{_SHORT_YEAR}){_REST}",
    "mdy": f"(?:{_MONTH}[-/.]{_DAY}[-/.][0-9]{{4}}|{_SHORT_YEAR}){_REST}",
}
"""For each order that needs settling, the values that it could read. For Arrow."""
UNAFFECTED = f"(?:{'|'.join(f'0?{n}[-/.]0?{n}' for n in range(1, 13))})[-/.][0-9]{{4}}.*"
"""The values that both orders read alike."""
YEAR_FIRST = "[0-9]{4}[-/.].*"

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3])
} | {"sept": 9}

_MOMENT = re.compile(
    r"""
    (?: (?P<a>\d{1,4}|[a-z]{3,9}) (?:[-/.]|\.?\ ) (?P<b>\d{1,2}|[a-z]{3,9})
        (?:[-/.]|[.,]?\ ) (?P<c>\d{1,4})
      | (?P<digits>\d{8}) )
    (?: (?:t|,?\ +) (?P<hour>\d{1,2}) : (?P<minute>\d\d)
        (?: : (?P<second>\d\d) (?:[.,](?P<fraction>\d{1,9}))? )?
        (?: [\ \u202f]? (?P<half>[ap])m )?
        \ ? (?P<zone> z | (?:utc|gmt)? (?P<sign>[-+]) (?P<hours>\d\d) (?::?(?P<minutes>[0-5]\d))?
                        | utc | gmt )?
    )?
    """,
    re.VERBOSE | re.ASCII,
)
_WHOLE_MONTH = re.compile(
    r"(\d{4})[-/](\d{1,2})|(\d{2}(?=\.)|\d{1,2}(?!\.)|[a-z]{3,9})[-/. ](\d{4})", re.ASCII
)


def read_date(text: str, order: str | None, stated: bool) -> str | None:
    """The day as written, whatever time or zone follows it. A month is its first day."""
    try:
        if month := _WHOLE_MONTH.fullmatch(text.lower()):
            return date(int(month[1] or month[4]), _month(month[2] or month[3]), 1).isoformat()
        return _moment(text, order, stated).date().isoformat()
    except ValueError:
        return None


def read_timestamp(text: str, order: str | None, stated: bool, zone: ZoneInfo | None) -> str | None:
    """The moment in UTC. Without an offset of its own, it is in `zone`, or else in UTC."""
    try:
        moment = _moment(text, order, stated)
        if zone and not moment.tzinfo:
            moment = moment.replace(tzinfo=zone)
            # A change of the clocks repeats or skips an hour. Midnight still starts the day.
            if moment.utcoffset() != moment.replace(fold=1).utcoffset() and moment.time() != time():
                return None
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
        return moment.isoformat(" ")
    except (ValueError, OverflowError):
        return None


def _moment(text: str, order: str | None, stated: bool) -> datetime:
    found = _MOMENT.fullmatch(text.lower())
    if not found:
        raise ValueError("not a date")
    a, b, c, digits, hour, minute, second, fraction, half, zone, sign, hours, minutes = (
        found.groups("")
    )
    if digits and stated and order != "ymd":
        a, b, c = digits[:2], digits[2:4], digits[4:]
    elif digits.startswith(("19", "20")):
        a, b, c = digits[:4], digits[4:6], digits[6:]
    if half and not 1 <= int(hour) <= 12:
        raise ValueError("not on a twelve-hour clock")
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0)) if zone else None
    return datetime(
        *_day(a, b, c, order, stated),
        int(hour) % 12 + 12 * (half == "p") if half else int(hour or 0),
        int(minute or 0),
        int(second or 0),
        int(fraction[:6].ljust(6, "0")),
        tzinfo=None if offset is None else timezone(-offset if sign == "-" else offset),
    )


def _day(a: str, b: str, c: str, order: str | None, stated: bool) -> tuple[int, int, int]:
    """Year, month and day, from the three parts in the order in which they were written."""
    if a.isdigit() and (len(a) == 4 or (order == "ymd" and len(c) < 4)):
        year, month, day = a, b, c
    elif a.isalpha() or (order == "mdy" and b.isdigit()):
        month, day, year = a, b, c
    elif b.isalpha() or order == "dmy" or int(a) == int(b):
        day, month, year = a, b, c
    else:
        raise ValueError("the order is not known")
    if len(year) == 2 and stated:
        year = ("20" if year < "69" else "19") + year
    if len(year) != 4 or len(day) > 2:
        raise ValueError("not a year and a day")
    return int(year), _month(month), int(day)


def _month(text: str) -> int:
    return _MONTHS.get(text) or int(text)
