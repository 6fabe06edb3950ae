"""Rules in incremental models judge the whole table, and not only the latest batch."""

import pytest

from consumers import HOOKS, make_consumer, run_results, sql, write
from support import dbt

FIRST = "(1, 7, 7.00, '2026-09-18'), (2, 8, -5.00, '2026-09-18'), (3, 10, 0.00, '2026-09-18')"
SECOND = "(4, 7, 0.00, '2026-09-19'), (5, 9, 0.00, '2026-09-19')"
APPEND = "materialized='incremental'"
MERGE = "materialized='incremental', unique_key='id'"
MICROBATCH = """
    materialized='incremental', incremental_strategy='microbatch', event_time='sold_at',
    batch_size='day', begin='2026-09-18'
"""
NEW_ROWS = "{% if is_incremental() %} where line > (select max(line) from {{ this }}) {% endif %}"
UNIQUE = "vouch.unique_key('id')"
POSITIVE = "vouch.in_range('amount', min=0)"


def model(settings, rules, columns="*"):
    return f"""
        {{{{ config({settings}) }}}}
        with batch as (
            select * from {{{{ ref('sales') }}}} {"" if "microbatch" in settings else NEW_ROWS}
        ),

        judged as ({{{{ vouch.apply_rules('batch', key='line', amount='amount', rules=[{rules}]) }}}})

        select {columns} from judged
    """


def models(engine, added=""):
    # On PostgreSQL, dbt merges each batch of a microbatch model by a key.
    microbatch = MICROBATCH + (", unique_key='line'" if engine == "postgres" else "")
    known = "vouch.references('id', ref('sales'), 'id')"
    queries = {
        "appended": model(APPEND, UNIQUE),
        "merged": model(MERGE, UNIQUE),
        "batched": model(microbatch, f"{UNIQUE}, {known}"),
        "repeats": model(APPEND, "vouch.first_of('id', order_by='line', action='quarantine')"),
        "numbered": model(APPEND, "vouch.in_sequence('id', step=1, where='line <> 4')"),
        "running": model(APPEND, "vouch.holds('line = row_number() over (order by line)')"),
        "widened": model(f"{APPEND}, on_schema_change='append_new_columns'", f"vouch.required('id'), {added}"),
        "unwidened": model(APPEND, f"vouch.required('id'), {added}"),
    }  # fmt: skip
    tests = [{"name": name, "data_tests": ["vouch.rules_hold"]} for name in queries]
    files = {f"models/{name}.sql": query for name, query in queries.items()}
    return files | {"models/tests.yml": {"models": tests}}


@pytest.fixture(scope="module")
def shop(tmp_path_factory, repository, engine, new_database):
    """Built from a first batch, and then from a second with a rule added to two models."""
    files = models(engine) | {
        "models/sales.sql": "{{ config(event_time='sold_at') }} select * from main.arrived",
        "models/forgetful.sql": model(APPEND, UNIQUE, "line, amount, fails_id_unique_key"),
    }
    folder = tmp_path_factory.mktemp("incremental")
    make_consumer(folder, repository, files, database=new_database(), **HOOKS)
    sql(folder, "create schema if not exists main")
    sql(folder, "create table main.arrived (line int, id int, amount decimal(9, 2), sold_at date)")

    for rows, day, added in [(FIRST, 18, ""), (SECOND, 19, POSITIVE)]:
        sql(folder, f"insert into main.arrived values {rows}")
        write(folder, models(engine, added))
        span = (f"--event-time-start=2026-09-{day}", f"--event-time-end=2026-09-{day + 1}")
        dbt(folder, "build", *span)
    return folder


def unverified(shop, name):
    query = f"select line from main.{name} where is_verified is not true order by line"
    return [line for (line,) in sql(shop, query)]


@pytest.mark.parametrize("name", ["appended", "batched"])
def test_a_key_that_repeats_in_a_later_batch_fails_in_both(shop, name):
    assert unverified(shop, name) == [1, 4]
    assert run_results(shop)[f"vouch_rules_hold_{name}_"]["failures"] == 2


def test_a_row_that_replaces_another_repeats_nothing(shop):
    assert sql(shop, "select line from main.merged where id = 7") == [(4,)]
    assert unverified(shop, "merged") == []


def test_the_first_of_two_batches_keeps_the_key(shop):
    quarantined = "select line, quality_issue_reason from main.repeats where is_quarantined"

    assert sql(shop, quarantined) == [(4, "DUPLICATE_ID")]


def test_a_late_row_closes_the_gap_that_an_earlier_batch_had(shop):
    assert unverified(shop, "numbered") == []


def test_a_window_in_a_condition_sees_every_batch(shop):
    assert unverified(shop, "running") == []


@pytest.mark.parametrize("name", ["widened", "unwidened"])
def test_a_new_rule_judges_the_old_rows_and_the_totals_add_up(shop, name):
    totals = f"select total_amount, verified_amount, at_risk_amount from quality.totals where relation = '{name}'"

    assert unverified(shop, name) == [2]
    assert sql(shop, totals) == [(2, 7, -5)]


def test_a_model_that_drops_the_key_is_told_to_keep_it(shop):
    assert "forgetful must keep id" in run_results(shop)["forgetful"]["message"]
