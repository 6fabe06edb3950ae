"""What an engine already knows of its tables. It decides how tests run, and never their results."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from vouch.core.sql import literal
from vouch.dbt_bridge.sessions import Execute, Session
from vouch.dbt_bridge.shapes import Place

_QUALIFIED = re.compile(r'"[^"]+"\."[^"]+"\."[^"]+"')
_SIZES = {
    "duckdb": """
        select concat_ws('.', database_name, schema_name, table_name), estimated_size
        from duckdb_tables()
    """,
    "postgres": """
        select concat_ws('.', current_database(), nspname, relname), reltuples
        from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace
        where relkind in ('r', 'p', 'm') and reltuples > 0
    """,
}
# Under some collations different texts are equal, and a pattern could still tell them apart.
_IS_EXACT = "coalesce(value, '\u00e1') not in ('\u00c1', 'a', 'a\u0301')"
_TEXTS = {
    "duckdb": """
        select 'text', (select stats({column}).approx_unique::bigint from {relation} limit 1)
        from (select (select {column} from {relation} limit 0) as value)
        where typeof(value) = 'VARCHAR' and {is_exact}
    """,
    "postgres": """
        select collation for (value), (
            select max(case when n_distinct < 0 then -n_distinct * {rows} else n_distinct end)
            from pg_stats
            where array[schemaname, tablename]::text[] = (parse_ident({relation_name}))[2:]
                and attname = (parse_ident({column_name}))[1]
        )
        from (select (select {column} from {relation} limit 0) as value) as probe
        where pg_typeof(value) in ('text', 'varchar') and {is_exact}
    """,
}


@dataclass(frozen=True)
class Text:
    """A column of text, in which only texts of the same bytes are equal."""

    collation: str
    rows: float
    distinct_values: float


class Statistics:
    def __init__(self, session: Session) -> None:
        self._session, self.engine = session, session.engine
        self._sizes: dict[str, float | None] = {}
        with suppress(session.error):
            self._sizes = dict(session.execute(_SIZES[self.engine]).fetchall())

    def rows(self, relation: str) -> float:
        """An estimate, which is 0 for anything but a table."""
        return float(self._sizes.get(relation.replace('"', "")) or 0)

    def read_by(self, query: str) -> float:
        """The rows of the tables that it names."""
        return sum(map(self.rows, _QUALIFIED.findall(query)))

    def texts(self, places: Iterable[Place]) -> dict[Place, Text]:
        """Those of them that are such columns of a table."""
        stored = [place for place in places if self.rows(place.relation)]
        return self._session.run([partial(self._text, p) for p in stored]) if stored else {}

    def _text(self, place: Place, execute: Execute) -> dict[Place, Text]:
        rows = self.rows(place.relation)
        query = _TEXTS[self.engine].format(
            **vars(place),
            relation_name=literal(place.relation),
            column_name=literal(place.column),
            rows=rows,
            is_exact=_IS_EXACT,
        )
        try:
            found = execute(query).fetchall()
        except self._session.error:
            return {}
        return {place: Text(found[0][0], rows, found[0][1] or rows)} if found else {}
