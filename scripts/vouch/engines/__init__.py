"""The only code that imports a database driver, one module an engine."""

from vouch.core.errors import Refusal

NEEDS_POSTGRES = (
    "The target is PostgreSQL, and vouch was installed without its driver. Install vouch with "
    "the extra `postgres`, as in `pip install 'dbt-vouch[postgres]'`."
)


def unknown_engine(name: str) -> Refusal:
    return Refusal(f"The target is {name}, and this command needs DuckDB or PostgreSQL.")
