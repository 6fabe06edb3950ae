"""How Spark's SQL names things. dbt-spark holds the session, so there is no driver here."""

from collections.abc import Sequence
from pathlib import Path


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def text(value: str) -> str:
    """Spark would fill in a `${name}`, even inside quotes."""
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("$", "\\u0024") + "'"


def parquet(paths: Sequence[Path]) -> str:
    if len(paths) == 1:
        return f"parquet.`file:{paths[0]}`"
    deliveries = ",".join(path.parent.name for path in paths)
    return f"parquet.`file:{paths[0].parents[1]}/{{{deliveries}}}/{paths[0].name}`"
