"""The settings files of a warehouse. Import this only when one exists: pydantic is slow to load."""

from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter

from vouch.core.errors import Refusal

Addresses = dict[
    Annotated[str, BeforeValidator(str)],
    Annotated[list[str], BeforeValidator(lambda urls: [urls] if isinstance(urls, str) else urls)],
]
"""Where to notify each owner."""


class WarehouseSettings(BaseModel, extra="forbid", strict=True, frozen=True):
    quarantine_payload_days: Annotated[int, Field(ge=0, lt=100_000)] | None = None


def read_warehouse_settings(path: Path) -> WarehouseSettings:
    try:
        return WarehouseSettings.model_validate(yaml.safe_load(path.read_bytes()) or {})
    except (yaml.YAMLError, ValueError):
        raise Refusal(f"{path} has one setting, as in `quarantine_payload_days: 30`.") from None


def read_addresses(path: Path) -> Addresses:
    """The message never quotes the file, since its addresses hold passwords."""
    try:
        declared = yaml.safe_load(path.read_bytes()) or {}
        return TypeAdapter(Addresses).validate_python(declared, strict=True)
    except (yaml.YAMLError, ValueError):
        raise Refusal(f"{path} must map each owner to a list of addresses.") from None
