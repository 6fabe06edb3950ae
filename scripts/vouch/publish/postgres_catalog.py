"""What PostgreSQL's catalogue says about a relation that is published, or about to be."""

from dataclasses import dataclass

from vouch.core.sql import identifier
from vouch.engines.postgres import Connection, rows

Name = tuple[str, str]
"""A schema, and a table or view in it."""

MARK = "published_by_vouch"
"""A constraint that is always true. It tells vouch's tables from the others in their schema."""

_RELATION = """
    select
        class.oid,
        obj_description(class.oid, 'pg_class') as description,
        exists (select from pg_constraint where conrelid = class.oid and conname = $3) as is_ours,
        array(
            select conrelid::regclass::text from pg_constraint where confrelid = class.oid
        ) as referenced_by
    from pg_class as class
    inner join pg_namespace as namespace on namespace.oid = class.relnamespace
    where namespace.nspname = $1 and class.relname = $2
"""

# A type of the project's own is dropped with `cascade`, which would take a published column with
# it. So a domain gives way to its base type, a row to JSON, and any other to text.
_COLUMNS = """
    with recursive lasting_types as (
        select oid from pg_type where typnamespace = 'pg_catalog'::regnamespace
        union all
        select objid from pg_depend where classid = 'pg_type'::regclass and deptype = 'e'
    ),

    unwrapped as (
        select attnum, atttypid as type_id, atttypmod as modifier, '' as brackets, 0 as depth
        from pg_attribute
        where attrelid = $1 and attnum > 0 and not attisdropped

        union all

        select
            attnum,
            case when typtype = 'd' then typbasetype else typelem end,
            case when typtype = 'd' then typtypmod else modifier end,
            case when typtype = 'd' then brackets else '[]' end,
            depth + 1
        from unwrapped
        inner join pg_type on pg_type.oid = type_id
        where (typtype = 'd' or typcategory = 'A') and type_id not in (table lasting_types)
    )

    select distinct on (attnum)
        attname as name,
        case
            when type_id in (table lasting_types) then format_type(type_id, modifier) || brackets
            when typtype = 'c' then 'jsonb'
            else 'text' || brackets
        end as type,
        typtype = 'c' and type_id not in (table lasting_types) as is_row,
        (
            select oid::regcollation::text
            from pg_collation
            where oid = attcollation
                and collname != 'default'
                and collnamespace = 'pg_catalog'::regnamespace
        ) as collation,
        col_description(attrelid, attnum) as description
    from unwrapped
    inner join pg_attribute using (attnum)
    inner join pg_type on pg_type.oid = type_id
    where attrelid = $1
    order by attnum, depth desc
"""


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    """As it is published."""
    is_row: bool
    collation: str | None
    description: str | None

    @property
    def declared_type(self) -> str:
        return f"{self.type} collate {self.collation}" if self.collation else self.type

    @property
    def as_published(self) -> str:
        column = identifier(self.name)
        return f"to_jsonb({column})" if self.is_row else f"cast({column} as {self.type})"


@dataclass(frozen=True)
class Relation:
    description: str | None
    is_ours: bool
    referenced_by: list[str]
    """The tables that have a foreign key to it."""
    columns: dict[str, Column]

    @property
    def shape(self) -> dict[str, str]:
        return {name: column.declared_type for name, column in self.columns.items()}


def describe(connection: Connection, name: Name) -> Relation | None:
    for found in rows(connection, _RELATION, *name, MARK):
        columns = rows(connection, _COLUMNS, found.pop("oid"))
        return Relation(**found, columns={row["name"]: Column(**row) for row in columns})
    return None
