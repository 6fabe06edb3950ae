"""What `vouch add` finds in a folder, and the models that it makes of that."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["text", "number", "date", "timestamp"]
"""How the loader respells a column."""
Form = Literal[
    "digits", "number", "amount", "percent", "compact date", "date", "timestamp", "boolean", "text"
]


@dataclass
class FoundColumn:
    """How a column's values are written. It says nothing of what they mean."""

    header: str
    stated_name: str | None = None
    """The name that vouch.yml gives it."""
    forms: Counter[Form] = field(default_factory=Counter)
    """Of a sample of its values, without the blanks and the `missing_values`."""
    signs: Counter[str] = field(default_factory=Counter)
    """The currencies in that sample: ISO codes, or a plain `$`."""
    short_values: set[str] = field(default_factory=set)
    """Those of one character, in lower case."""
    widths: set[int] = field(default_factory=set)
    """Of the values that are only digits."""
    missing_values: set[str] = field(default_factory=set)
    """Words such as `n/a`, in lower case."""
    has_leading_zero: bool = False
    is_optional: bool = False


@dataclass(frozen=True)
class FoundTable:
    name: str
    aliases: Sequence[str]
    files: Sequence[str]
    columns: Sequence[FoundColumn]


@dataclass(frozen=True)
class Field:
    """A column of the source, of the staging model and of the mart."""

    name: str
    header: str
    aliases: Sequence[str] = ()
    kind: Kind = "text"
    type: str = "text"
    """`text`, or a type of vouch.parse."""
    is_id: bool = False
    is_keyword: bool = False
    is_empty: bool = False
    is_optional: bool = False
    currency: str | None = None
    unit: str | None = None
    missing_values: Sequence[str] = ()


@dataclass(frozen=True)
class Rule:
    call: str
    """As Jinja."""
    statement: str
    broken_rows: int = 0
    requires: Sequence[str] = ()
    """The columns in which it wants a value, in every row."""


@dataclass(frozen=True)
class Draft:
    """One table, as it is to be declared."""

    domain: str
    name: str
    aliases: Sequence[str]
    files: Sequence[str]
    fields: Sequence[Field]
    rows: int = 0
    key: Sequence[str] = ()
    event_time: str | None = None
    money: Sequence[str] = ()
    """The first is the row's amount, which the ledger adds up."""
    moving: Sequence[str] = ()
    is_fact: bool = False
    has_late_rows: bool = False
    has_stages: bool = False
    """Whether a column such as a status decides which of a row's times are filled."""
    restricted: Sequence[str] = ()
    parents: Mapping[str, str] = field(default_factory=dict)
    """The table that a column refers to."""
    rules: Sequence[Rule] = ()

    @property
    def staging(self) -> str:
        return f"stg_{self.domain}__{self.name}"

    @property
    def mart(self) -> str:
        return f"{'fct' if self.is_fact else 'dim'}_{self.name}"

    @property
    def types(self) -> Mapping[str, str]:
        """Of the columns that are not text."""
        return {each.name: each.type for each in self.fields if each.type != "text"}

    @property
    def may_lack_event_time(self) -> bool:
        """As in a stage that comes before it, which today's rows may all have left."""
        is_required = any(self.event_time in rule.requires for rule in self.rules)
        return bool(self.event_time) and self.has_stages and not is_required

    @property
    def missing_values(self) -> list[str]:
        return sorted({word for each in self.fields for word in each.missing_values})
