"""The rule engine: its columns, its labels, its tolerances and its refusals."""

import pytest

from consumers import HOOKS, make_consumer, run_results, write
from support import dbt, query

SALES = """
    select * from (values
        (1, 'a', 'web', 10), (2, 'a', 'web', 20), (3, 'b', 'fax', -30), (4, 'b', 'web', 40),
        (5, 'c', null, 900)
    ) as t (id, event, channel, amount)
"""
RULES = """
    vouch.first_of('event', order_by='id', action='quarantine'),
    vouch.in_set('channel', ['web'], allow_null=true, action='quarantine', reason='BAD'),
    vouch.in_range('amount', min=0, name='has_refund', reason='BAD', owner='finance'),
    vouch.required('channel', action='note', basis='source'),
    vouch.holds('amount > 0', where="channel = 'post'", name='post_is_paid'),
"""
# Rows 3 and 5 break these: 2 of 5 rows, and 930 of 1,000 in money.
TOLERANCES = {
    "within_count": ("tolerance=2", "warn", "go"),
    "above_count": ("tolerance=1", "fail", "stop"),
    "within_share": ("tolerance='40%'", "warn", "go"),
    "above_share": ("tolerance=0.39", "fail", "stop"),
    "within_money": ("tolerance='93% of amount'", "warn", "go"),
    "above_money": ("tolerance='92% of amount'", "fail", "stop"),
    "above_by_basis": ("tolerance=0, basis='temporal'", "warn", "pause"),
    "on_probation": ("tolerance=0, probation=true", "warn", "go"),
    "tier_alone": ("tier='stop'", "fail", "stop"),
}
REFUSALS = {
    "same_name": ("key='id', rules=[vouch.required('id'), vouch.required('id')]", "used twice"),
    "not_a_rule": ("key='id', rules=['id is not null']", "is not a rule"),
    "no_rules": ("key='id', rules=[]", "`rules` must be a list"),
    "no_key": ("rules=[vouch.required('id')]", "`key` must be a list"),
    "bad_action": ("key='id', rules=[vouch.required('id', action='drop')]", "`action` is"),
    "bad_option": ("key='id', rules=[vouch.required('id', acton='note')]", "no argument `acton`"),
    "bad_name": ("key='id', rules=[vouch.required('id', name='a; b')]", "letters, digits"),
    "no_amount": ("key='id', rules=[vouch.required('id', tolerance='1% of amount')]", "`amount`"),
    "unenforced": ("key='id', rules=[vouch.required('id', tolerance=1)]", "vouch.rules_hold"),
}


def judged(relation, arguments):
    return f"{{{{ vouch.apply_rules({relation}, {arguments}) }}}}"


@pytest.fixture(scope="module")
def built(tmp_path_factory, repository):
    sales, keyed = "ref('sales')", "key='id', amount='amount'"
    models = {
        "sales": SALES,
        "flagged": judged(sales, f"{keyed}, owner='sales-ops', rules=[{RULES}]"),
        "flagged_again": judged("ref('flagged')", "key='id', rules=[vouch.required('id')]"),
        "flags_dropped": "select id from ("
        + judged(sales, "key='id', rules=[vouch.required('event')]")
        + ")",
    }
    for name, (arguments, _, _) in TOLERANCES.items():
        rule = f"vouch.in_range('amount', min=0, max=99, name='{name}', {arguments})"
        models[name] = judged(sales, f"{keyed}, rules=[{rule}]")
    for name, (arguments, _) in REFUSALS.items():
        models[name] = "{% if execute %}" + judged("'t'", arguments) + "{% endif %}"
    tested = [
        {"name": name, "data_tests": [{"vouch.rules_hold": {"name": f"{name}_rules"}}]}
        for name in TOLERANCES
    ]
    files = {f"models/{name}.sql": sql for name, sql in models.items()}
    folder = make_consumer(
        tmp_path_factory.mktemp("rules"),
        repository,
        files | {"models/_.yml": {"models": tested}},
        **HOOKS,
    )
    dbt(folder, "build")
    return folder, run_results(folder)


def test_every_row_comes_back_with_its_reasons_in_the_order_declared(built):
    rows = query(
        built[0] / "shop.duckdb",
        "select id, fails_event_first_of, has_refund, is_verified, is_quarantined, "
        "quality_issue_reason from flagged order by id",
    )

    assert rows == [
        (1, False, False, True, False, None),
        (2, True, False, False, True, "DUPLICATE_EVENT"),
        (3, False, True, False, True, "BAD"),
        (4, False, False, True, False, None),
        (5, False, False, True, False, "MISSING_CHANNEL"),
    ]


def test_labels_are_inferred_inherited_or_given(built):
    labels = query(
        built[0] / "shop.duckdb",
        "select check_name, scope, basis, checks.owner, status, observed from quality.checks "
        "join quality.results using (check_name, relation) where relation = 'flagged' order by 1",
    )

    assert labels == [
        ("channel_in_set", "column", "absolute", "sales-ops", "fail", 1),
        ("channel_required", "column", "source", "sales-ops", "fail", 1),
        ("event_first_of", "aggregate", "absolute", "sales-ops", "fail", 1),
        ("has_refund", "column", "absolute", "finance", "fail", 1),
        ("post_is_paid", "row", "absolute", "sales-ops", "no_data", None),
    ]


@pytest.mark.parametrize("name", TOLERANCES)
def test_a_tier_applies_only_above_the_tolerance(built, name):
    folder, results = built
    _, in_dbt, tier = TOLERANCES[name]

    recorded = query(
        folder / "shop.duckdb",
        f"select status, tier, observed from quality.results where check_name = '{name}'",
    )

    assert results[f"{name}_rules"]["status"] == in_dbt
    assert recorded == [("fail", tier, 2)]


@pytest.mark.parametrize("name", REFUSALS)
def test_a_mistake_is_refused(built, name):
    assert REFUSALS[name][1] in built[1][name]["message"]


def test_an_inputs_own_verdict_is_never_passed_off_as_the_new_one(built):
    assert "rename_it_in_the_input" in built[1]["flagged_again"]["message"]


def test_a_model_that_drops_its_flags_is_an_error_not_a_pass(built):
    sql = "select status from quality.results where relation = 'flags_dropped'"

    assert query(built[0] / "shop.duckdb", sql) == [("error",)]


def test_a_mistyped_argument_stops_the_parse(tmp_path, repository):
    make_consumer(tmp_path, repository, {})
    write(tmp_path, {"models/m.sql": judged("'t'", REFUSALS["bad_option"][0])})

    done = dbt(tmp_path, "parse")

    assert done.returncode == 2
    assert "no argument `acton`" in done.stdout
