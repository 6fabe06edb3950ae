"""Reads secrets from profiles.yml without starting dbt, so that no cache has to hold them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vouch.core.secrets import hidden

_ALIASES = {"pass": "password", "dbname": "database"}
_PASSWORD = re.compile(r"""\bpass(?:word)?["']?\s*:\s*["']?(.*?)["']?\s*$""", re.MULTILINE)


def written_output(file: Path, profile: str, target: str) -> dict[str, Any]:
    """An output's settings, with their Jinja unrendered. Empty if only dbt can find them."""
    import yaml

    try:
        output = yaml.safe_load(file.read_bytes())[profile]["outputs"][target]
        return {_ALIASES.get(name, name): value for name, value in output.items()}
    except (yaml.YAMLError, LookupError, TypeError, AttributeError):
        return {}


def rendered(written: object, environment: Mapping[str, str]) -> object:
    """A setting that is plain or calls `env_var`. Any other comes back as it was written."""
    if not isinstance(written, str) or "{" not in written:
        return written
    from jinja2 import StrictUndefined, TemplateError
    from jinja2.sandbox import SandboxedEnvironment

    def env_var(var: str, default: str | None = None) -> str | None:
        return environment.get(var, default)

    jinja = SandboxedEnvironment(undefined=StrictUndefined)
    jinja.filters["as_text"] = str
    try:
        return jinja.from_string(written).render(env_var=env_var)
    except TemplateError:
        return written


def written_values(file: Path) -> set[str]:
    """Every text in the file. dbt renders none of a file that it cannot read."""
    import yaml

    try:
        tokens = yaml.scan(file.read_bytes())
        return {token.value for token in tokens if isinstance(token, yaml.ScalarToken)}
    except (OSError, yaml.YAMLError):
        return set()


def without_passwords(message: str, file: Path) -> str:
    """dbt quotes the lines and values of a profile that it cannot read."""
    if "profile" not in message.lower() or not file.is_file():
        return hidden(message)
    passwords = _PASSWORD.findall(file.read_text("utf-8", errors="replace"))
    uncommented = [re.sub(r"""["']?\s+#.*""", "", password) for password in passwords]
    return hidden(message, also=[text for text in uncommented if "{{" not in text])
