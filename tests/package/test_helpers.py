"""Surrogate keys and incremental loads."""

from consumers import make_consumer
from support import dbt, query
from vouch.engines.duckdb import connect

MODELS = {
    "models/keys.sql": """
        select {{ vouch.surrogate_key(['a', 'b']) }} as hashed
        from (values ('EU-W', '7'), ('EU', 'W-7'), (null, '7'), ('', '7'), ('-', '7')) as t (a, b)
    """,
    "models/loaded.sql": """
        {{ config(materialized='incremental') }}
        with arrived as ({{ vouch.new_rows('arrivals', ['shop', 'id']) }})
        {{ vouch.apply_rules('arrived', key='id', rules=[
            vouch.not_future('day', action='quarantine'),
        ]) }}
    """,
}


def test_keys_differ_and_late_or_future_rows_hide_nothing(tmp_path, repository):
    database = make_consumer(tmp_path, repository, MODELS) / "shop.duckdb"
    for arrivals in (
        "(1, '2026-03-05'), (2, '2099-01-01')",
        "(3, '2026-03-02'), (4, '2026-09-21')",
    ):
        with connect(database) as connection:
            connection.execute("create table if not exists arrivals (id int, day date, shop text)")
            connection.execute(f"insert into arrivals (id, day) values {arrivals}")
        assert dbt(tmp_path, "--warn-error", "run").returncode == 0

    assert query(database, "select count(distinct hashed) from keys") == [(5,)]
    assert query(database, "select id, is_quarantined from loaded order by id") == [
        (1, False),
        (2, True),
        (3, False),
        (4, False),
    ]
