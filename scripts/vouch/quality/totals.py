"""The row count and the sums of each published model of a build."""

from vouch.core.sql import identifier
from vouch.quality.store import Store


def mart_totals(store: Store, schema: str) -> dict[tuple[str, str], object]:
    marts = store.rows(
        "select table_name, list(column_name) filter (data_type like 'DECIMAL%') as amounts "
        "from information_schema.columns where table_schema = ? group by all",
        schema,
    )
    totals: dict[tuple[str, str], object] = {}
    for mart in marts:
        sums = "".join(
            f", sum({name}) as {name}" for name in map(identifier, mart["amounts"] or ())
        )
        table = identifier(store.database, schema, mart["table_name"])
        (row,) = store.rows(f"select count(*) as rows{sums} from {table}")
        totals |= {(mart["table_name"], name): total for name, total in row.items()}
    return totals
