"""The names, types, keys and rules that `vouch add` gives to unknown tables."""

from datetime import date, timedelta

import pytest

from unknown_files import added, rental_rows, write_columns, write_csv, write_hire
from vouch.core.errors import Refusal

MONEY = "decimal(18, 4)"
# A header, its values, and the name and type that it must get.
COLUMNS = [
    ("Customer ID", ["1", "2", "3"], "customer_id", "text"),
    ("branch", ["007", "12", "13"], "branch", "text"),
    ("ZIP", ["10115", "80331", "20095"], "zip", "text"),
    ("card", ["4111111111111111", "1", "2"], "card", "text"),
    ("call", ["+4915112345678", "+4915112345679", ""], "call", "text"),
    ("invoice", ["INV-001", "INV-002", "INV-003"], "invoice", "text"),
    ("Number of seats", ["1", "n/a", "3.0"], "number_of_seats", "integer"),
    ("weightKg", ["1", "2", "3"], "weight_kg", "decimal(18, 6)"),
    ("lat", ["52.5", "-13.25", "0.75"], "lat", "double"),
    ("value", ["0.123456", "2.5", "3.25"], "value", "double"),
    ("discount", ["0", "0.2", "0.45"], "discount", "decimal(18, 6)"),
    ("cost center", ["4100", "4200", "4300"], "cost_center", "text"),
    ("Price", ["1", "2", "3"], "price_2", MONEY),
    ("price", ["1.50", "free", "2.25"], "price", MONEY),
    ("price %", ["5%", "12.5 %", "0%"], "price_pct", "decimal(18, 6)"),
    ("owed", ["$1,200.50", "($45.00)", "$3.00"], "owed", MONEY),
    ("unit cost", ["0.0125", "1.5", "2.25"], "unit_cost", "decimal(38, 9)"),
    ("fee", ["€1.50", "£2.50", "$3.50"], "fee", "text"),
    ("Paid?", ["Yes", "no", "YES"], "paid", "boolean"),
    ("is_new", ["0", "1", "1"], "is_new", "boolean"),
    ("children", ["0", "1", "1"], "children", "integer"),
    ("sex", ["F", "F", "F"], "sex", "text"),
    ("Échéance", ["13/01/2026", "14/01/2026", "01/02/2026"], "echeance", "date"),
    ("ship date", ["20260113", "20260114", ""], "ship_date", "date"),
    ("seen", ["2026-01-13T10:00:00+02:00", "2026-01-14", ""], "seen", "timestamp"),
    ("Цена {{ 1 }}", ["", "", ""], "tsena_1", "text"),
    ("2025", ["a", "b", "c"], "column_2025", "text"),
    ("is_verified", ["a", "b", "c"], "source_is_verified", "text"),
]


@pytest.fixture(scope="module")
def fields(tmp_path_factory):
    folder = tmp_path_factory.mktemp("columns")
    write_columns(folder / "data/things.csv", {header: values for header, values, *_ in COLUMNS})
    return {field.header: field for field in added(folder)[0]["things"].fields}


@pytest.fixture(scope="module")
def hire(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hire")
    write_hire(folder / "data", rental_rows(200))
    return added(folder)[0]


def days(count, step=1):
    return [date(2026, 1, 1) + timedelta(days=step * n % count) for n in range(count)]


def only(folder, name, columns):
    write_columns(folder / f"data/{name}.csv", columns)
    return added(folder)[0][name]


@pytest.mark.parametrize(("header", "_", "name", "type"), COLUMNS, ids=[c[2] for c in COLUMNS])
def test_a_columns_name_and_type(fields, header, _, name, type):
    assert (fields[header].name, fields[header].type) == (name, type)


@pytest.mark.parametrize(
    ("column", "values", "setting"),
    [
        ("day", ["01/02/2026", "03/04/2026"], "date_format"),
        ("day", ["13/02/26", "14/02/26"], "date_format"),
        ("amount", ["1,200", "3,400"], "decimal"),
    ],
)
def test_an_ambiguous_value_names_its_setting(tmp_path, column, values, setting):
    with pytest.raises(Refusal, match=rf"in {column} is ambiguous.*`{setting}: .* for sales in"):
        only(tmp_path, "sales", {"id": [1, 2], column: values})

    assert not (tmp_path / "project").exists()


def test_events_make_a_fact_and_things_a_dimension(hire):
    rentals, customers = hire["rentals"], hire["customers"]

    assert (rentals.mart, rentals.key, rentals.event_time, rentals.money) == (
        "fct_rentals",
        ("rental_id",),
        "started_at",
        ["price"],
    )
    assert rentals.parents == {"customer_no": "customers"}
    assert (customers.mart, customers.key) == ("dim_customers", ("customer_no",))
    assert customers.restricted == ["e_mail"]


def test_the_amount_comes_before_its_parts_and_a_balance_is_left_out(tmp_path):
    figures = dict.fromkeys(["tax", "unit_price", "total", "balance"], ("1.50", "2.25"))

    draft = only(tmp_path, "invoices", {"id": [1, 2], "due_date": days(2), **figures})

    assert draft.money == ["total", "unit_price", "tax"]
    assert draft.event_time is None


@pytest.mark.parametrize(
    ("columns", "key"),
    [
        ({"order_id": [7], "size": [1]}, ("order_id",)),
        ({"order_id": [1, 2, 3] * 20, "size": [1, 2, 3] * 20}, ("order_id",)),
        ({"order_id": [*range(99), 0], "size": range(100)}, ("order_id",)),
        ({"order_id": [*range(93), *range(7)], "size": range(100)}, ()),
        ({"order_id": [*range(93), *range(7)], "line": [1] * 93 + [2] * 7}, ("order_id", "line")),
        ({"colour": ["red", "red", "blue"], "amount": [1, 2, 3]}, ()),
    ],
    ids=["one row", "exact copies", "one conflict", "another grain", "numbered lines", "none"],
)
def test_the_key(tmp_path, columns, key):
    assert only(tmp_path, "orders", columns).key == key


def test_an_amount_that_is_set_at_a_later_stage_may_move(tmp_path):
    is_back = [number % 3 > 0 for number in range(120)]
    columns = {
        "loan_id": range(120),
        "loaned_on": days(120),
        "returned_on": ["2026-06-01" if back else "" for back in is_back],
        "status": ["returned" if back else "out" for back in is_back],
        "late_fee": ["1.25" if back else "0" for back in is_back],
        "deposit": ["5"] * 120,
    }

    assert only(tmp_path, "loans", columns).moving == ["late_fee"]


def test_only_a_things_price_is_held_to_what_was_published(tmp_path):
    figures = dict.fromkeys(["list_price", "revenue", "total_cost"], ("1.50", "2.25"))

    assert only(tmp_path, "products", {"sku": ["a", "b"], **figures}).money == ["list_price"]


@pytest.mark.parametrize(("step", "is_late"), [(1, False), (7, True)])
def test_only_a_log_in_order_keeps_late_rows_out_of_closed_months(tmp_path, step, is_late):
    columns = {"id": range(60), "booked_on": days(60, step), "amount": range(60)}

    assert only(tmp_path, "bookings", columns).has_late_rows is is_late


def test_a_law_that_few_rows_break_is_a_rule_that_flags_them(tmp_path):
    rows = list(rental_rows(200))
    rows[5][3] = "01.01.2026 10:00"
    write_hire(tmp_path / "data", rows)

    rules = added(tmp_path)[0]["rentals"].rules

    assert {rule.statement: rule.broken_rows for rule in rules if rule.broken_rows} == {
        "started_at is not after ended_at": 1
    }


@pytest.mark.parametrize(("order", "is_listed"), [(list, True), (sorted, False)])
def test_a_file_that_is_sorted_by_a_column_may_lack_some_of_its_values(tmp_path, order, is_listed):
    draft = only(tmp_path, "calls", {"id": range(90), "channel": order(["fax", "app", "web"] * 30)})

    assert any("is one of" in rule.statement for rule in draft.rules) is is_listed


def test_it_says_when_a_date_is_not_read_as_one(tmp_path):
    write_columns(tmp_path / "data/sales.csv", {"id": [1, 2], "sold_on": [46023, 46024]})

    assert "sales.sold_on is not read as a time" in added(tmp_path)[1][0]


def test_tables_that_refer_to_each_other_make_no_cycle(tmp_path):
    pairs = [[number, 39 - number] for number in range(40)]
    write_csv(tmp_path / "data/teams.csv", ["team_id", "coach_id"], pairs)
    write_csv(tmp_path / "data/coaches.csv", ["coach_id", "team_id"], pairs)

    drafts, _ = added(tmp_path)

    assert [draft.parents for draft in drafts.values()] == [{"team_id": "teams"}, {}]


def test_no_personal_value_is_written(tmp_path):
    people = ["Ada Lovelace", "Grace Hopper"] * 50
    only(tmp_path, "calls", {"id": range(100), "handled": people, "status": ["new", "done"] * 50})

    written = "".join(path.read_text() for path in (tmp_path / "project/models").rglob("*.*"))

    assert "'done'" in written
    assert "Lovelace" not in written
    assert "{name: handled, config: {meta: {restricted: true}}}" in written
