"""The comparison with the last publication, on small models that each change in one way."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from consumers import HOOKS, make_consumer, run_results, sql, write
from support import dbt

PUBLISHED = """
    select n as id, timestamp '2026-06-01' + n * interval '1 hour' as happened_at,
        (20 + (n * n * 7 + n * 13) % 61)::decimal(18, 2) as amount,
        (array['a', 'B', 'c'])[n % 3 + 1] as region,
        case when n < 2500 then 'done' else 'open' end as status, n as rank,
        (case when n = 9 then 'NaN' else (1 + n % 50)::text end)::float8 as "Weight",
        ('{{"size": ' || n % 2 || '}}')::json as details,
        (case when n % 2 = 0 then 'infinity' else '2027-01-01' end)::timestamp as valid_to
    from generate_series(0, {} - 1) as numbers (n)
"""
COLUMNS = ("id", "happened_at", "amount", "region", "status", "rank", '"Weight"', "details")
OLD, NEW = f"({PUBLISHED.format(2660)})", f"({PUBLISHED.format(2700)})"
DECLARED = {
    "grain": "id",
    "event_time": "happened_at",
    "money": "amount",
    "moving": "status",
    "derived": "rank",
    "learn": False,
}


def rows(where="true", **values):
    """The new rows that meet a condition, with other SQL for some columns."""
    selected = ", ".join(f"{values.get(name, name)} as {name}" for name in COLUMNS)
    return f"select {selected}, valid_to from {NEW} as grown where {where}"


def replace(column, value, where="true"):
    return rows(**{column: f"case when {where} then {value} else {column} end"})


# The model as it is now, more `meta`, and the start of the one finding that must hold it.
CASES = {
    "grown": (rows(), {}, None),
    "reranked": (replace("rank", "-rank"), {}, None),
    "young_rows_move": (replace("status", "'done'", "id < 2640"), {}, None),
    "few_corrections": (replace("amount", "amount + 5", "id in (2600, 2601)"), {}, None),
    "few_deleted": (rows("id not in (2600, 2610)"), {}, None),
    "one_day_lost": (
        rows("floor(id / 24) <> 105"),
        {},
        "24 of 2,660 published rows are gone",
    ),
    "allowed_loss": (
        rows("floor(id / 24) <> 105"),
        {"thresholds": {"vanished": "10%"}},
        None,
    ),
    "emptied": (replace("region", "null", "id % 20 = 0"), {}, "`region` was emptied in 133 of"),
    "allowed_column": (
        replace("region", "null", "id % 20 = 0"),
        {"thresholds": {"columns": {"region": {"emptied": "10%"}}}},
        None,
    ),
    "young_rows_surge": (
        replace("status", "'void'", "id between 2500 and 2659"),
        {},
        "`status` became void in 160 published rows",
    ),
    "one_rescaled": (
        replace("amount", "amount * 100", "id = 2600"),
        {},
        "`amount` was rewritten in 1 ",
    ),
    "old_rows_move": (
        replace("status", "'open'", "id % 4 = 0"),
        {},
        "`status` changed in 492 of 1,968 ",
    ),
    "cents": (
        replace("amount", "amount * 100", "id >= 2660"),
        {},
        "`amount` of 40 new rows has a median",
    ),
    "some_cents": (
        replace("amount", "amount * 3", "id >= 2690"),
        {},
        "`amount` of 40 new rows has ",
    ),
    "new_value": (
        replace("region", "'A'", "id >= 2660"),
        {},
        "`region` of 40 new rows is A in 100.0%",
    ),
    "young_in_any_state": (replace("status", "'draft'", "id >= 2660"), {}, None),
    "amount_comes_later": (
        replace("amount", "0.00", "id >= 2660"),
        {"moving": ["status", "amount"]},
        None,
    ),
    "zeroed": (replace("amount", "0.00", "id >= 2660"), {}, "`amount` of 40 new rows is "),
    "closed_month": (replace("amount", "amount + 0.01", "id = 0"), {}, "`amount` of 2026-06 is "),
    "late_row": (f"{rows()} union all {rows('id = 0', id='-1')}", {}, "`amount` of 2026-06 is "),
    "allowed_late_row": (
        f"{rows()} union all {rows('id = 0', id='-1')}",
        {"late_rows": True},
        None,
    ),
    "restated_beside_late_row": (
        f"{replace('amount', 'amount + 0.01', 'id = 0')} union all {rows('id = 0', id='-1')}",
        {"late_rows": True},
        "`amount` of 2026-06 is ",
    ),
    "no_key": (
        replace("region", "'x'", "id % 10 = 1 and id < 2660"),
        {"grain": None},
        "266 of 2,660",
    ),
    "column_changed": (rows().replace("region as region", "1 as extra"), {}, None),
    "reweighed": (
        replace('"Weight"', '"Weight" + 1', "id % 10 = 0"),
        {},
        "`weight` was rewritten in 266 of 2,660 published rows, such as 960 (11.0 is now 12.0)",
    ),
    "retyped": (rows(amount="amount::decimal(20, 4)", details="details::text"), {}, None),
    "never_published": (rows(), {}, None),
    "sql_changed": (rows("id % 2 = 0"), {}, "1,330 of 2,660"),
}


@pytest.fixture(scope="module")
def compared(tmp_path_factory, repository, new_database):
    files = {f"models/{name}.sql": text for name, (text, _, _) in CASES.items()}
    models = [{"name": n, "config": {"meta": DECLARED | meta}} for n, (_, meta, _) in CASES.items()]
    files |= {"models/_.yml": {"models": models}}
    folder = make_consumer(
        tmp_path_factory.mktemp("compared"), repository, files, database=new_database(), **HOOKS
    )
    baselines = dict.fromkeys(CASES.keys() - {"never_published"}, f"select * from {OLD} as old")
    baselines["vouch_models"] = "select 'sql_changed' as relation, 'x' as checksum"
    tables = (f"create table baseline.{name} as {text}" for name, text in baselines.items())
    sql(folder, ";".join(["create schema baseline", *tables]))
    done = dbt(folder, "build", "--vars", "vouch_publishes: true")
    assert done.returncode == 0, done.stdout
    return folder


def findings(project, model, tier):
    found = f"""select finding_value from quarantine.findings
        where relation = '{model}' and status = 'fail' and tier = '{tier}'"""
    return sorted(value for (value,) in sql(project, found))


@pytest.mark.parametrize("name", CASES)
def test_what_holds_a_model(compared, name):
    found, expected = findings(compared, name, "pause"), CASES[name][2]

    assert [value[: len(expected or "")] for value in found] == ([expected] if expected else []), (
        found
    )


def test_a_finding_keeps_its_text_since_stored_waivers_match_it(compared):
    found = "select check_name, tier, finding_value from quarantine.findings where status = 'fail'"
    known = Path(__file__).with_name("comparison_findings.txt").read_text().splitlines()

    assert (
        sorted(f"{check} ({tier}): {text}" for check, tier, text in sql(compared, found)) == known
    )


def test_it_says_what_was_not_compared_and_whose_sql_changed(compared):
    undecided = "select distinct relation from quality.latest_results where status = 'no_data'"

    assert findings(compared, "column_changed", "go") == [
        "`extra` is new, and was not compared.",
        "`region` is gone, and was not compared.",
    ]
    assert sql(compared, undecided) == [("never_published",)]
    assert "The SQL of sql_changed changed" in findings(compared, "sql_changed", "pause")[0]
    assert "The SQL of" not in findings(compared, "cents", "pause")[0]


def test_a_wrong_declaration_is_named(tmp_path, repository):
    model = {"name": "m", "config": {"meta": {"money": "region"}}}
    files = {"models/m.sql": rows(), "models/_.yml": {"models": [model]}}

    done = dbt(
        make_consumer(tmp_path, repository, files, **HOOKS), "run", "--vars", "vouch_publishes: 1"
    )

    assert "`meta.money` names region, and the model has no number column" in done.stdout


def reference(old, new):
    """The count of each kind of change, where a row is a key and a value."""
    removed, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
    were, are = (Counter(key for key, _ in rows.elements()) for rows in (removed, added))
    counts = Counter(
        changed=(were & are).total(), removed=(were - are).total(), added=(are - were).total()
    )
    return dict(+counts)


def test_it_agrees_with_a_reference_on_null_and_repeated_keys(tmp_path, repository, new_database):
    random = Random(14)

    def drawn():
        keys, values = ["null", "'NULL'", "'a'", "'b'", "''"], ["null", "1", "2", "'nan'"]
        return [(random.choice(keys), random.choice(values)) for _ in range(random.randint(1, 12))]

    def relation(rows):
        values = ", ".join(f"({key}::text, {value}::float8)" for key, value in rows)
        return f"(values {values}) as t (k, v)"

    pairs = {f"pair_{n}": (drawn(), drawn()) for n in range(25)}
    make_consumer(tmp_path, repository, {}, database=new_database())
    call = '{{{{ vouch._compare("{}", "{}", ["k"], ["v"]) }}}}'
    write(
        tmp_path, {f"tests/{n}.sql": call.format(*map(relation, pair)) for n, pair in pairs.items()}
    )
    dbt(tmp_path, "test")

    for name, result in run_results(tmp_path).items():
        counted = f"select change, count(*) from ({result['compiled_code']}) as rows group by 1"
        assert dict(sql(tmp_path, counted)) == reference(*pairs[name]), name
