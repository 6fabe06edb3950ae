"""Which project, warehouse and checks a command is about, as the user gave them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vouch.core.errors import Refusal


@dataclass(frozen=True)
class Location:
    project_dir: Path | None = None
    profiles_dir: Path | None = None
    warehouse: Path | None = None
    demo: bool = False
    target: str | None = None
    as_of: str | None = None
    select: Sequence[str] | None = None
    exclude: Sequence[str] | None = None
    selector: str | None = None
    vars: str | None = None

    @property
    def selection(self) -> list[str]:
        """As dbt's arguments."""
        words = {"select": self.select, "exclude": self.exclude}
        arguments = [f"--{name}={word}" for name, given in words.items() for word in given or ()]
        return [*arguments, f"--selector={self.selector}"] if self.selector else arguments

    @property
    def placing(self) -> list[str]:
        """The options with which another command finds the same project, warehouse and clock."""
        words = ["--demo"] if self.demo else []
        for name in ("project_dir", "profiles_dir", "warehouse", "target", "vars", "as_of"):
            if value := getattr(self, name):
                words += [f"--{name.replace('_', '-')}", str(value)]
        return words

    def variables(self) -> dict[str, Any]:
        if not self.vars:
            return {}
        import yaml

        try:
            return dict(yaml.safe_load(self.vars).items())
        except (yaml.YAMLError, AttributeError, ValueError):
            raise Refusal("--vars must be a YAML mapping, such as '{region: north}'.") from None


def as_arguments(variables: Mapping[str, Any]) -> tuple[str, ...]:
    """Variables as dbt takes them."""
    if not variables:
        return ()
    import yaml

    return ("--vars", yaml.dump(dict(variables), Dumper=yaml.CSafeDumper))
