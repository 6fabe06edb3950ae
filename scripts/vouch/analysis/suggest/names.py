"""What a column's name says about it. A name proposes or rules out a law; only rows confirm one."""

import re
from functools import cache


def any_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


IDENTIFIER = any_of("id uuid guid key sk pk code sku ref reference number no num nr")
SURE_IDENTIFIER = any_of("id uuid guid key sk pk")
POSITION = any_of("line seq sequence sequential position index version item step year month week")
LABEL = any_of("zip zipcode postcode postal prefix phone year")
"""Digits that measure nothing."""
CLOSED_LIST = any_of(
    "status state stage type kind tier plan method channel frequency priority severity level "
    "currency unit mode direction interval period class result outcome segment flag size"
)
GROWING_LIST = any_of(
    "name city town country county district product item sku brand model vendor supplier seller "
    "customer client account company store shop location branch warehouse site campaign tag "
    "coupon promo version title description comment note notes message text month year quarter "
    "week date day batch file carrier team project"
)
WHEREABOUTS = any_of("customer seller origin destination billing shipping address home us")
PROSE = any_of("comment comments note notes message text body description title subject summary")
SIGNED = any_of(
    "profit margin change delta diff difference balance income variance adjustment growth gain "
    "loss offset lat latitude lng lon long longitude temperature temp pnl movement delay late "
    "remaining"
)
UNSIGNED = any_of("price cost count quantity qty weight length height width seats age rate")
ACCUMULATING = any_of(
    "lifetime cumulative cum running ytd mtd ltv count rank balance age tenure since days epoch "
    "timestamp odometer counter"
)
RATING = any_of("score rating stars")
PLANNED = any_of(
    "due expected estimated estimate eta expires expiry expiration end ends until to limit next "
    "scheduled planned promised renewal renews deadline target maturity forecast valid effective "
    "start starts checkin checkout arrival departure"
)
BEGINNING = any_of(
    "created create creation ordered order purchase purchased placed event occurred transaction "
    "booked issued opened signup start started"
)
MILESTONE = any_of(
    "closed close resolved shipped ship delivered paid completed finished ended end approved "
    "cancelled canceled returned settled fulfilled"
)
STAGE = any_of("status state stage")
REVISED = any_of("updated modified loaded synced last latest deleted")
_PERSONAL = any_of(
    "email mail phone mobile telephone fax address street ssn passport iban birth birthday dob "
    "birthdate surname firstname lastname fullname username nickname password token secret ip "
    "salary wage gender sex ethnicity race religion diagnosis nationality marital blood disability"
)
PEOPLE = any_of(
    "customer client user person employee patient member contact agent rep owner manager author "
    "assignee driver student buyer recipient salesperson by cashier clerk doctor nurse teacher "
    "operator approver reviewer analyst technician staff"
)
_OF_A_NAME = any_of("first last middle full given family maiden")
_OPPOSITES = {"first": "last", "start": "end", "started": "ended", "from": "to", "min": "max"}
_LAYERS = any_of("stg int dim fct fact raw base src dataset data table tbl")


@cache
def words(name: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", name)
    return tuple(re.findall(r"[^\W_]+", spaced.lower())) or ("",)


def has(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


def ends_in(name: str, vocabulary: frozenset[str]) -> bool:
    return words(name)[-1] in vocabulary


def is_personal(name: str, table: str) -> bool:
    if has(name, _PERSONAL) or ends_in(name, PEOPLE):
        return True
    if words(name) == ("name",):
        return not PEOPLE.isdisjoint(subject(table))
    is_name = ends_in(name, any_of("name"))
    is_number = ends_in(name, any_of("number no")) and has(name, any_of("card account tax"))
    return is_number or (is_name and has(name, PEOPLE | _OF_A_NAME))


def are_ends(first: str, second: str) -> bool:
    """Whether they name the two ends of one span, as first_seen_at and last_seen_at do."""
    return (
        tuple(_OPPOSITES.get(word, word) for word in words(first)) == words(second) != words(first)
    )


def subject(table: str) -> tuple[str, ...]:
    """What a table's rows are: `stg_shop__order_items` holds the thing `order item`."""
    own = re.split(r"__|[.]", table)[-1]
    return tuple(_singular(word) for word in words(own) if word not in _LAYERS)


def identified(column: str) -> tuple[str, ...]:
    """The thing that an id stands for: `order item` for order_item_id, and nothing for `id`."""
    return tuple(map(_singular, words(column)[: -1 if ends_in(column, IDENTIFIER) else None]))


def is_own_id(column: str, table: str) -> bool:
    thing = identified(column)
    return ends_in(column, IDENTIFIER) and (not thing or subject(table)[-len(thing) :] == thing)


def _singular(word: str) -> str:
    if word.endswith(("ss", "us")):
        return word
    return re.sub(r"(?<=ss|us|ch|sh)es$|(?<=x)es$|s$", "", re.sub(r"ies$", "y", word))
