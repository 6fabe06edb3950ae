"""Keeps the values of restricted columns out of the findings that are shown."""

import json
import re
from dataclasses import replace

from vouch.core.checks import Finding
from vouch.core.diff import RESTRICTED
from vouch.core.sql import Row


def screened(finding: Finding, check: Row) -> Finding:
    """`check` is its row of quality.checks. A finding that names such a column may quote it."""
    hides = json.loads(check.get("hides") or "[]")
    if hides is True or any(_mentions(str(finding), name) for name in hides):
        return replace(finding, finding_key="", finding_value=RESTRICTED)
    return finding


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE))
