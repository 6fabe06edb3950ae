"""Writes a Power Query for each mart, from its contract. Run `make power-bi` after a change."""

import sys
from pathlib import Path
from typing import Any

import yaml

from vouch.core.project import OWN

TYPES = {
    "bigint": "Int64.Type",
    "boolean": "type logical",
    "date": "type date",
    "decimal": "Currency.Type",
    "double": "type number",
    "integer": "Int64.Type",
    "string": "type text",
    "timestamp": "type datetime",
}
QUERY = """\
// {name}, from its contract. A column that is missing from the export fails the refresh.
let
    Source = Parquet.Document(File.Contents(ExportFolder & "/{name}.parquet")),
    Contract = {{
{columns}
    }},
    Names = List.Transform(Contract, each _{{0}}),
    Selected = Table.SelectColumns(Source, Names, MissingField.Error)
in
    Table.TransformColumnTypes(Selected, Contract)
"""


def query(mart: dict[str, Any]) -> str:
    columns = ",\n".join(
        f'        {{"{column["name"]}", {TYPES[column["data_type"].partition("(")[0]]}}}'
        for column in mart["columns"]
    )
    return QUERY.format(name=mart["name"], columns=columns)


def main(folder: Path) -> None:
    for stale in folder.glob("*.pq"):
        stale.unlink()
    for path in OWN.glob("models/marts/*/*.yml"):
        for mart in yaml.safe_load(path.read_bytes())["models"]:
            (folder / f"{mart['name']}.pq").write_text(query(mart), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
