"""vouch's connections to PostgreSQL."""

from dataclasses import replace

import pytest

from vouch.core.errors import Refusal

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
