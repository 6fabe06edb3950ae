"""The database that a plan's tests run in, on each engine, as far as it may be cached."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vouch.core.errors import Refusal
from vouch.core.secrets import SECRET_PREFIX
from vouch.core.sql import literal
from vouch.dbt_bridge.graph import Graph
from vouch.dbt_bridge.profiles import rendered, written_output
from vouch.engines import unknown_engine
from vouch.engines.duckdb import connect_as_configured, names_a_file

if TYPE_CHECKING:
    from vouch.engines.postgres import Server


@dataclass
class DuckDBTarget:
    path: str
    config: dict[str, Any]
    setup: list[str]
    """Run once: extensions and attachments."""
    settings: list[str]
    """Run on each connection."""
    has_outside_data: bool = False
    """Tests may have something to read even though nothing was built."""

    @classmethod
    def of(cls, credentials: Any, graph: Graph) -> "DuckDBTarget":
        extensions = [e if isinstance(e, str) else e["name"] for e in credentials.extensions or ()]
        has_external_sources = any(
            "external_location" in graph.macros._meta(source) for source in graph.sources.values()
        )
        return cls(
            path=credentials.path,
            config=dict(credentials.config_options or {}),
            setup=[f"load {literal(name)}" for name in extensions]
            + [attachment.to_sql() for attachment in attachments(credentials)],
            settings=[
                f"set {name} = {literal(value)}" for name, value in credentials.settings.items()
            ],
            has_outside_data=bool(credentials.attach or has_external_sources),
        )

    @property
    def is_file(self) -> bool:
        return names_a_file(self.path)

    def require(self, home: Path) -> None:
        """A missing file is created, as dbt would create it, unless it was to hold all the data."""
        if self.is_file and not (file := home / self.path).exists():
            if not self.has_outside_data:
                raise Refusal(f"There is no {file}. Build the project first.")
            connect_as_configured(str(file), self.config).close()

    def stored(self, environment: Mapping[str, str]) -> dict[str, Any] | None:
        return vars(self)


@dataclass
class PostgresTarget:
    server: "Server"
    threads: int
    output: list[str]
    """Where its settings are written: the path of profiles.yml, the profile and the target."""

    @classmethod
    def of(cls, config: Any, profiles: Path) -> "PostgresTarget":
        from vouch.engines.postgres import Server

        output = [str(profiles / "profiles.yml"), config.profile_name, config.target_name]
        return cls(Server.of(config.credentials), config.threads, output)

    def require(self, home: Path) -> None:
        """A server that cannot be reached is one refusal, and not an error of each test."""
        from vouch.engines.postgres import connect_as_configured

        connect_as_configured(self.server).close()

    def stored(self, environment: Mapping[str, str]) -> dict[str, Any] | None:
        """Without the secrets. None unless they can be read again, and are in no test's SQL."""
        written = _written(self.output)
        secret = {name for name, value in written.items() if SECRET_PREFIX in str(value)}
        settings = asdict(self.server)
        withheld = sorted(settings.keys() & {"password", *secret})
        if secret & {"database", "schema"} or any(
            rendered(written.get(name), environment) != settings.pop(name) for name in withheld
        ):
            return None
        return vars(self) | {"server": settings, "withheld": withheld}

    @classmethod
    def restored(cls, stored: dict[str, Any], environment: Mapping[str, str]) -> "PostgresTarget":
        from vouch.engines.postgres import Server

        written = _written(stored["output"])
        secrets = {name: rendered(written[name], environment) for name in stored["withheld"]}
        return cls(Server(**stored["server"] | secrets), stored["threads"], stored["output"])


Target = DuckDBTarget | PostgresTarget


def target_of(config: Any, profiles: Path, graph: Graph) -> Target:
    """From what dbt made of the profile in the folder `profiles`."""
    engine = config.credentials.type
    if engine == "duckdb":
        return DuckDBTarget.of(config.credentials, graph)
    if engine == "postgres":
        return PostgresTarget.of(config, profiles)
    raise unknown_engine(engine)


def restored_target(stored: dict[str, Any], environment: Mapping[str, str]) -> Target:
    if "server" in stored:
        return PostgresTarget.restored(stored, environment)
    return DuckDBTarget(**stored)


def _written(output: list[str]) -> dict[str, Any]:
    file, profile, target = output
    return written_output(Path(file), profile, target)


def attachments(credentials: Any) -> list[Any]:
    """The profile's, such that they also open beside a read-only database.

    One in memory, or in a file that is not there yet, cannot inherit that mode.
    """

    def starts_empty(attachment: Any) -> bool:
        path, options = attachment.path, attachment.options or {}
        is_new = path.startswith(":memory:") or (names_a_file(path) and not Path(path).exists())
        return is_new and not (attachment.read_only or options.get("read_only"))

    return [
        replace(a, options={**(a.options or {}), "read_write": True}) if starts_empty(a) else a
        for a in credentials.attach or ()
    ]
