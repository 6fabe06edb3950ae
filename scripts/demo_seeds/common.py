"""What the domains' generators share."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

Row = dict[str, Any]
Tables = dict[str, list[Row]]

# The demo's clock, zoneless like the exports. dbt_project.yml holds the same moment.
NOW = datetime(2026, 9, 21, 8, 20, tzinfo=UTC).replace(tzinfo=None)


def months_ago(count: int) -> datetime:
    """The start of the month that many months before the clock's."""
    year, month = divmod(NOW.year * 12 + NOW.month - 1 - count, 12)
    return NOW.replace(year=year, month=month + 1, day=1, hour=0, minute=0)


def money(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
