"""The record of who took which delivery out, or put it back. Entries are only ever added."""

import json
from datetime import datetime
from pathlib import Path

from vouch.core import files
from vouch.core.deliveries import Withdrawal
from vouch.core.errors import Refusal


def read_withdrawals(path: Path) -> list[Withdrawal]:
    try:
        entries = json.loads(path.read_bytes()) if path.exists() else []
        return [Withdrawal(**e | {"at": datetime.fromisoformat(e["at"])}) for e in entries]
    except (ValueError, KeyError, TypeError):
        raise Refusal(f"{path} is damaged. Restore it from a backup.") from None


def in_force(path: Path) -> dict[int, Withdrawal]:
    latest = {entry.number: entry for entry in read_withdrawals(path)}
    return {number: entry for number, entry in sorted(latest.items()) if not entry.is_undone}


def record(path: Path, entry: Withdrawal) -> None:
    entries = [vars(each) for each in (*read_withdrawals(path), entry)]
    files.write_text(path, json.dumps(entries, indent=2, default=datetime.isoformat))
