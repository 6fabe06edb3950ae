"""Keeps secrets out of messages."""

import os
from collections.abc import Iterable

SECRET_PREFIX = "DBT_ENV_SECRET"
"""Starts the name of each environment variable whose value dbt never shows."""


def hidden(text: str, *, also: Iterable[str] = ()) -> str:
    secrets = [value for name, value in os.environ.items() if name.startswith(SECRET_PREFIX)]
    for secret in sorted(filter(str.strip, [*secrets, *also]), key=len, reverse=True):
        text = text.replace(secret, "*****")
    return text
