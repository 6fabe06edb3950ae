"""`vouch test` beside `dbt test` on 600 tests, half of which look up columns while they compile."""

import shutil
from functools import partial
from pathlib import Path

from bench.projects import Test, on_duckdb, write_project
from bench.timing import BIN, Run, compare, emptied, side_by_side, timed, vouch
from vouch.engines.duckdb import connect

TABLES, COLUMNS, ROWS = 30, 10, 10_000
_HAS_COLUMN = """
{% test has_column(model, column_name) %}
    {% set columns = adapter.get_columns_in_relation(model) if execute else [] %}
    select 1 where {{ column_name | lower not in columns | map(attribute='name') | map('lower') }}
{% endtest %}
"""


def run(work: Path, runs: int) -> None:
    project = _project(emptied(work / "lookups"))
    dbt_test = partial(timed, BIN / "dbt", "test", cwd=project)
    vouch_test = partial(vouch, "test", "--project-dir", project)

    def first_dbt_test() -> Run:
        shutil.rmtree(project / "target", ignore_errors=True)
        return dbt_test()

    def first_vouch_test() -> Run:
        return timed(
            "env",
            f"XDG_CACHE_HOME={emptied(work / 'no-cache')}",
            BIN / "vouch",
            "test",
            cwd=project,
        )

    timings = side_by_side(
        f"{2 * TABLES * COLUMNS} tests, half of which look up columns",
        {
            "dbt test, with nothing cached": first_dbt_test,
            "dbt test": dbt_test,
            "vouch test, with nothing cached": first_vouch_test,
            "vouch test": vouch_test,
        },
        runs,
    )
    for state in ("", ", with nothing cached"):
        compare(
            f"dbt test against vouch test{state}",
            timings[f"dbt test{state}"],
            timings[f"vouch test{state}"],
        )


def _project(folder: Path) -> Path:
    database, names = folder / "lookups.duckdb", [f"column_{n}" for n in range(COLUMNS)]
    values = ", ".join(f"hash(n, '{name}') % 1000 as {name}" for name in names)
    tests: dict[str, list[Test]] = {}
    with connect(database) as connection:
        for table in (f"table_{n}" for n in range(TABLES)):
            connection.execute(
                f"create table {table} as select {values} from range({ROWS}) as rows (n)"
            )
            tests[table] = [
                {test: {"arguments": {"column_name": name}}}
                for name in names
                for test in ("not_null", "has_column")
            ]
    write_project(folder, on_duckdb(database), tests, with_package=False)
    (folder / "macros").mkdir()
    (folder / "macros" / "has_column.sql").write_text(_HAS_COLUMN)
    return folder
