"""What a stopped build tells its reader, from the hook's labels to the commands that it prints."""

import shlex

from support import DEMO_TIME, read_rows, vouch, write_rows

CAUSE = "assert_no_negative_prices_or_freight"


def test_negative_prices_are_the_cause_and_the_printed_commands_work(olist):
    items = read_rows(olist / "data" / "order_items.csv")
    for line in items[20:59]:
        line["price"] = f"-{line['price']}"
    write_rows(olist / "data" / "order_items.csv", items)
    warehouse = (olist / "warehouse").rename(olist / "Ann's warehouse")

    done = vouch("build", "--data", olist / "data", "--warehouse", warehouse, "--as-of", DEMO_TIME)

    lines = done.stdout.strip("\n").splitlines()
    assert lines[0] == f"  STOP   {CAUSE} on fct_order_items: 39 rows"
    assert lines[2].strip().startswith("- order_id demo-0020: order_item_id 1, price_brl -170.9,")
    assert "%; expected under 1%" in done.stdout
    blocking = [line for line in lines if line.startswith(("  STOP ", "  PAUSE "))]
    assert done.stdout.count(f"Probably follows from {CAUSE}.") == len(blocking) - 1 > 1

    printed = {
        line.split()[1]: shlex.split(line)[1:] for line in lines if line.startswith("  vouch ")
    }
    assert "39 of 1,158" in vouch(*printed["explain"]).stdout
    assert f"Waived 39 findings of {CAUSE}." in vouch(*printed["waive"]).stdout
    assert "Delivery 2 is withdrawn" in vouch(*printed["withdraw"]).stdout
    symptom = vouch("explain", "closed_months_unchanged", "--warehouse", warehouse).stdout
    assert f"vouch explain {CAUSE}" in symptom and "vouch waive" not in symptom
