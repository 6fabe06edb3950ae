"""vouch's connections to PostgreSQL."""

from dataclasses import replace

import pytest

from vouch.core.errors import Refusal
from vouch.engines import duckdb
from vouch.engines.transfer import copy_to_duckdb

pytest.importorskip("psycopg")
driver = pytest.importorskip("vouch.engines.postgres")


def test_a_session_has_the_profiles_role_and_search_path(postgres):
    server = replace(postgres.database().admin, role="builder", search_path="sales, public")

    with driver.connect_as_configured(server) as connection:
        found = driver.rows(
            connection,
            "select current_user, current_setting('search_path') as path, '5%' || $1 as text",
            "!",
        )

    assert found == [{"current_user": "builder", "path": "sales, public", "text": "5%!"}]


def test_a_wrong_password_is_refused_and_not_shown(postgres):
    server = replace(postgres.owner, password="not-the-password")

    with pytest.raises(Refusal, match="password authentication failed") as refused:
        driver.connect(server)

    assert server.password not in f"{refused.value} {server} {server!r}"


def test_a_table_is_copied_to_duckdb_with_its_types_and_values(postgres):
    database = postgres.database()
    database.query(r"""
        create table "Odd" as select * from (values
            (1::bigint, '', 1.25::numeric(38, 2), 0.1::float8, true, timestamp '2026-01-02 03:04:05.678', date '2026-01-02'),
            (2, E'# "a",\\N\r\n', null, 'infinity', false, null, null),
            (null, null, -3, null, null, null, null)
        ) as t (id, "a text", money, ratio, is_so, moment, day)
    """)

    with database.connect() as source, duckdb.connect() as target:
        copy_to_duckdb(source, ("public", "Odd"), target, ("kept", "odd"))
        copied = duckdb.rows(target, "select * from kept.odd")

        assert copied == driver.rows(source, 'select * from "Odd"')
