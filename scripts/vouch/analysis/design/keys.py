"""Chooses a new table's key. Staging quarantines its repeats, so a wrong one costs good rows."""

from vouch.analysis.suggest import names
from vouch.core.drafts import Draft
from vouch.core.sql import identifier
from vouch.core.suggestions import Study
from vouch.engines.session import Session

_MOST_REPEATS = 0.02


def choose(session: Session, draft: Draft, typed: str, raw: str, study: Study) -> tuple[str, ...]:
    own = (field.name for field in draft.fields if names.is_own_id(field.name, draft.name))
    candidate = next(iter(study.near_key), None) or next(own, None)
    if not candidate or study.key == (candidate,):
        return study.key
    # Repeats across files show two exports of the table, or its updates, and not another grain.
    is_versioned = len(draft.files) > 1 and not _repeats(session, raw, candidate, "_file")
    if study.key and not is_versioned:
        return study.key
    for field in draft.fields:
        is_position = names.has(field.name, names.POSITION) and field.kind in ("text", "number")
        if is_position and not is_versioned and not _repeats(session, typed, candidate, field.name):
            return (candidate,) if field.name == candidate else (candidate, field.name)
    allowed = max(_MOST_REPEATS * study.rows, study.rows >= 5)
    return (candidate,) if is_versioned or _repeats(session, typed, candidate) <= allowed else ()


def _repeats(session: Session, relation: str, *columns: str) -> int:
    """The rows that the key would set aside."""
    quoted = list(map(identifier, columns))
    is_whole = " and ".join(f"{name} is not null" for name in quoted)
    distinct = f"count(distinct row({', '.join(quoted)})) filter (where {is_whole})"
    return int(session.value(f"select count(*) - {distinct} from {relation}"))
