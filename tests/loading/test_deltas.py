"""Deltas and withdrawals in the raw zone: which rows are current."""

from dataclasses import replace
from random import Random

import pytest
from loader_kit import EVENTS, ITEMS, NOW, Scratch

from vouch.core.deliveries import RecordedBuild, Withdrawal
from vouch.loading import withdrawals

KEYED = replace(ITEMS, key=("id",))
DELTA = "order_items: {mode: delta, deleted: gone}"


def csv(rows):
    return "id,price,gone\n" + "".join(f"{id},{price},{gone}\n" for id, price, gone in rows)


def full(*rows):
    return {"order_items.csv": csv((*row, "") for row in rows)}


def current(scratch, table="order_items", columns="id, price"):
    return sorted(scratch.rows(columns, table, "_is_current"))


def withdraw(scratch, number):
    withdrawals.record(scratch.zone.withdrawals, Withdrawal(number, "a", "b", NOW))


@pytest.mark.parametrize("seed", range(15))
def test_any_sequence_leaves_the_rows_of_the_one_full_export(tmp_path, seed):
    random, scratch = Random(seed), Scratch(tmp_path, [KEYED])
    source, received = {}, 0
    for step in range(8):
        changes = [
            (f"k{random.randint(1, 9)}", str(100 * step + n), random.choice(["", "", "true"]))
            for n in range(random.randint(1, 6))
        ]
        for id, price, gone in changes:
            source = {k: v for k, v in (source | {id: price}).items() if not (gone and k == id)}
        is_full = random.random() < 0.2
        files = {"order_items.csv": csv(changes), "vouch.yml": DELTA}

        if delivery := scratch.load(full(*source.items()) if is_full else files).delivery:
            received += delivery.files[0].rows

        assert current(scratch) == sorted(source.items())
        assert len(scratch.rows("id", "order_items")) == received


def test_a_full_export_leaves_out_its_deleted_rows_and_keeps_its_repeats(tmp_path):
    scratch = Scratch(tmp_path, [KEYED])
    rows = [("a", 1, "no"), ("a", 2, "no"), ("b", 3, "yes")]
    scratch.load({"order_items.csv": csv(rows), "vouch.yml": "order_items: {deleted: gone}"})

    scratch.zone.load(scratch.folder(full(("c", 4))), NOW, is_delta=True)

    assert current(scratch) == [("a", "1"), ("a", "2"), ("c", "4")]


def test_the_rows_of_a_table_without_a_key_are_their_own(tmp_path):
    scratch = Scratch(tmp_path, [ITEMS])
    scratch.load(full(("a", 1), ("b", 2)))

    scratch.load({"order_items.csv": csv([("a", 1, "t"), *[("b", 3, "")] * 2]), "vouch.yml": DELTA})

    assert current(scratch) == [("b", "2"), ("b", "3"), ("b", "3")]


def test_a_file_that_a_later_delivery_sent_again_outlives_the_withdrawal(tmp_path):
    scratch, events = Scratch(tmp_path, [KEYED, EVENTS]), "id,day\n{},2026-01-01\n"
    again = full(("a", 1)) | {"events_1.csv": events.format("good")}
    scratch.load(again | {"events_2.csv": events.format("bad")})
    scratch.load(again | {"events_3.csv": events.format("new")})

    withdraw(scratch, 1)

    assert current(scratch) == [("a", "1")]
    assert current(scratch, "events", "id") == ["good", "new"]


def test_withdrawing_a_correction_does_not_pass_off_what_was_held_as_published(tmp_path):
    scratch = Scratch(tmp_path, [KEYED])
    for price in (1, 100, 2):
        scratch.load(full(("a", price)))
    builds = [RecordedBuild(n, NOW, n != 2, n, frozenset()) for n in (1, 2, 3)]
    assert list(scratch.zone.timeline().states(builds).values()) == ["superseded"] * 2 + [
        "published"
    ]

    withdraw(scratch, 3)

    timeline = scratch.zone.timeline()
    assert list(timeline.states(builds).values()) == ["superseded", "held", "withdrawn"]
    assert list(timeline.as_published(builds).in_effect(KEYED)) == [1]
    assert [timeline.rests_on_withdrawn(build) for build in builds] == [False, False, True]
