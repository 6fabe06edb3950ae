"""The injectable clock."""

from datetime import UTC, datetime

from vouch.core.errors import Refusal

DEMO_TIME = datetime(2026, 9, 21, 8, 20, tzinfo=UTC)


def read_clock(as_of: str | None, *, demo: bool = False) -> datetime:
    """The moment given, in UTC unless it names its offset; else the demo's, or now."""
    if as_of is None:
        return DEMO_TIME if demo else datetime.now(UTC).replace(microsecond=0)
    try:
        moment = datetime.fromisoformat(as_of)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise Refusal(
            f"--as-of {as_of!r} is not an ISO timestamp, such as 2026-09-21T08:20:00Z."
        ) from None


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")
